package participant

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"log"
	"maps"
	"net"
	"net/http"
	"sync"
	"time"

	"turnout/backend/fault"
	"turnout/backend/study"
)

// Settings is what the listeners and the lab need of storage.
type Settings interface {
	Setting(ctx context.Context, name string, into any) (bool, error)
	SetSetting(ctx context.Context, name string, value any) error
}

const openSetting = "open_studies"

// addressSetting names the setting that holds a study's address. The address must stay the same, because a browser
// stores a session's secret by address.
func addressSetting(id string) string { return "study_address_" + id }

// Listeners runs an HTTP server for each study that this process offers to remote participants.
type Listeners struct {
	studies  *study.Runner
	settings Settings
	pages    fs.FS

	mu   sync.Mutex
	open map[string]*http.Server // by study
}

// NewListeners returns listeners that serve no study yet.
func NewListeners(studies *study.Runner, settings Settings, pages fs.FS) *Listeners {
	return &Listeners{studies: studies, settings: settings, pages: pages, open: map[string]*http.Server{}}
}

// Listen serves a study until Close is called, and returns its URL. If the address is empty, it uses the one that the
// study had last time, or else a free port on loopback.
func (l *Listeners) Listen(ctx context.Context, id, address string) (string, error) {
	if err := l.studies.Ready(ctx, id); err != nil {
		return "", err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if server := l.open[id]; server != nil {
		return urlOf(server), nil
	}
	var last string
	if _, err := l.settings.Setting(ctx, addressSetting(id), &last); err != nil {
		return "", err
	}
	address = cmp.Or(address, last, "127.0.0.1:0")
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", fault.New(fault.Invalid,
			"study %s cannot be served at %s (%w); it may be open in another Turnout, or else give another address, such "+
				"as 127.0.0.1:8080", id, address, err)
	}
	server := &http.Server{
		Addr: listener.Addr().String(), Handler: Handler(l.studies, id, l.pages), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: 2 * time.Minute,
		IdleTimeout: time.Minute,
		ErrorLog:    log.New(io.Discard, "", 0), // the server's log lines would hold IP addresses
	}
	if err := l.settings.SetSetting(ctx, addressSetting(id), server.Addr); err != nil {
		return "", errors.Join(err, listener.Close())
	}
	l.open[id] = server
	go server.Serve(listener) //nolint:errcheck // it ends when it is shut down
	return urlOf(server), nil
}

func urlOf(server *http.Server) string {
	if host, port, _ := net.SplitHostPort(server.Addr); net.ParseIP(host).IsUnspecified() {
		return "http://localhost:" + port + "/"
	}
	return "http://" + server.Addr + "/"
}

// URL returns where this process serves a study, or "".
func (l *Listeners) URL(id string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if server := l.open[id]; server != nil {
		return urlOf(server)
	}
	return ""
}

// SwitchOn is like Listen, and also remembers the study, so that Reopen serves it after a restart.
func (l *Listeners) SwitchOn(ctx context.Context, id, address string) error {
	if _, err := l.Listen(ctx, id, address); err != nil {
		return err
	}
	return l.remember(ctx, func(on map[string]bool) { on[id] = true })
}

// SwitchOff stops serving a study. If it is switched on again, its participants continue where they were.
func (l *Listeners) SwitchOff(ctx context.Context, id string) error {
	l.stop(id)
	return l.remember(ctx, func(on map[string]bool) { delete(on, id) })
}

func (l *Listeners) remember(ctx context.Context, change func(on map[string]bool)) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	on := map[string]bool{}
	if _, err := l.settings.Setting(ctx, openSetting, &on); err != nil {
		return err
	}
	change(on)
	return l.settings.SetSetting(ctx, openSetting, on)
}

// Reopen serves the studies that were left switched on.
func (l *Listeners) Reopen(ctx context.Context) error {
	var on map[string]bool
	_, err := l.settings.Setting(ctx, openSetting, &on)
	for id := range on {
		if _, failure := l.Listen(ctx, id, ""); fault.CodeOf(failure) != fault.NotFound {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// Close stops every listener, after the requests in flight have finished.
func (l *Listeners) Close() {
	l.mu.Lock()
	open := maps.Clone(l.open)
	l.mu.Unlock()
	for id := range open {
		l.stop(id)
	}
}

func (l *Listeners) stop(id string) {
	l.mu.Lock()
	server := l.open[id]
	delete(l.open, id)
	l.mu.Unlock()
	if server == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		_ = server.Close() // a browser repeats a request that got no reply
	}
}
