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
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"turnout/backend/fault"
	"turnout/backend/study"
)

// Settings is what the listeners and the lab need of storage.
type Settings interface {
	Setting(ctx context.Context, name string, into any) (bool, error)
	SetSetting(ctx context.Context, name string, value any) error
	ChangeSetting(ctx context.Context, name string, change func(read func(into any) error) (any, error)) error
}

const openSetting = "open_studies"

// addressSetting names the setting that holds a study's address. The address must stay the same, because a browser
// stores a session's secret by address.
func addressSetting(id string) string { return "study_address_" + id }

// familyAddressSetting names the setting that holds the address at which any version of a study was last opened.
func familyAddressSetting(family string) string { return "study_family_address_" + family }

// listener is the server of one study.
type listener struct {
	*http.Server
	study, family string
	port          int
	closed        atomic.Bool // it tells visitors that the study has closed
	visited       atomic.Bool
}

// Listeners runs an HTTP server for each study that this process offers to remote participants.
type Listeners struct {
	studies  *study.Runner
	settings Settings
	pages    fs.FS

	mu      sync.Mutex
	running map[string]*listener // by study
}

// NewListeners returns listeners that serve no study yet.
func NewListeners(studies *study.Runner, settings Settings, pages fs.FS) *Listeners {
	return &Listeners{studies: studies, settings: settings, pages: pages, running: map[string]*listener{}}
}

// Listen serves a study until Close is called, and returns its URL. If the address is empty, it uses the one that the
// study had last time, or else the last one of any of its versions if that is free, or else a free port on loopback.
func (l *Listeners) Listen(ctx context.Context, id, address string) (string, error) {
	if err := l.studies.Ready(ctx, id); err != nil {
		return "", err
	}
	s, err := l.studies.Overview(ctx, id)
	if err != nil {
		return "", err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if present := l.running[id]; present != nil && !present.closed.Load() {
		return present.url(), nil
	}
	socket, err := l.bind(ctx, &s.Study, address)
	if err != nil {
		return "", err
	}
	for _, setting := range []string{addressSetting(id), familyAddressSetting(s.Family)} {
		if err := l.settings.SetSetting(ctx, setting, socket.Addr().String()); err != nil {
			return "", errors.Join(err, socket.Close())
		}
	}
	l.running[id] = l.serve(&s.Study, socket)
	return l.running[id].url(), nil
}

// bind opens the socket that Listen describes.
func (l *Listeners) bind(ctx context.Context, s *study.Study, address string) (net.Listener, error) {
	var own, ofFamily string
	_, ownErr := l.settings.Setting(ctx, addressSetting(s.ID), &own)
	_, familyErr := l.settings.Setting(ctx, familyAddressSetting(s.Family), &ofFamily)
	if err := errors.Join(ownErr, familyErr); err != nil {
		return nil, err
	}
	address = cmp.Or(address, own)
	if address == "" && ofFamily != "" && l.openVersionAddress(s) == "" {
		if socket, err := l.bindAt(ctx, s, ofFamily); err == nil {
			return socket, nil
		}
	}
	return l.bindAt(ctx, s, cmp.Or(address, "127.0.0.1:0"))
}

func (l *Listeners) bindAt(ctx context.Context, s *study.Study, address string) (net.Listener, error) {
	if err := l.makeRoom(ctx, s, address); err != nil {
		return nil, err
	}
	socket, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fault.New(fault.Invalid,
			"study %s cannot be served at %s (%w); another Turnout may have a study open there, or have just closed one. "+
				"Quit that one, or give another address, such as 127.0.0.1:8080", s.ID, address, err)
	}
	return socket, nil
}

// OpenVersionAddress returns the address at which this process offers another version of a study, or "".
func (l *Listeners) OpenVersionAddress(s *study.Study) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.openVersionAddress(s)
}

func (l *Listeners) openVersionAddress(s *study.Study) string {
	for _, id := range slices.Sorted(maps.Keys(l.running)) {
		if other := l.running[id]; id != s.ID && other.family == s.Family && !other.closed.Load() {
			return other.Addr
		}
	}
	return ""
}

// makeRoom stops the study's own closed listener, and one at the address that is closed or has another version of it.
// The participants of that version can finish, because any version's listener serves them.
func (l *Listeners) makeRoom(ctx context.Context, s *study.Study, address string) error {
	wanted, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return fault.New(fault.Invalid, "%q is not an address such as 127.0.0.1:8080 (%w)", address, err)
	}
	for id, other := range l.running {
		if id == s.ID || other.port == wanted.Port && (other.closed.Load() || other.family == s.Family) {
			l.stop(other)
			err = errors.Join(err, l.remember(ctx, id, false))
		}
	}
	return err
}

func (l *Listeners) serve(s *study.Study, socket net.Listener) *listener {
	one := &listener{study: s.ID, family: s.Family, port: socket.Addr().(*net.TCPAddr).Port}
	one.Server = &http.Server{
		Addr: socket.Addr().String(), MaxHeaderBytes: 32 << 10,
		Handler: remoteHandler(l.studies, s.ID, l.pages, func(r *http.Request) (study.Visitor, error) {
			one.visited.Store(true)
			visitor, err := remoteVisitor(r)
			visitor.Closed = one.closed.Load()
			return visitor, err
		}),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: 2 * time.Minute,
		IdleTimeout: time.Minute,
		ErrorLog:    log.New(io.Discard, "", 0), // the server's log lines would hold IP addresses
	}
	go one.Serve(socket) //nolint:errcheck // it ends when it is shut down
	return one
}

func (one *listener) url() string {
	if host, port, _ := net.SplitHostPort(one.Addr); net.ParseIP(host).IsUnspecified() {
		return "http://localhost:" + port + "/"
	}
	return "http://" + one.Addr + "/"
}

// URL returns where this process offers a study, or "".
func (l *Listeners) URL(id string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if one := l.running[id]; one != nil && !one.closed.Load() {
		return one.url()
	}
	return ""
}

// SwitchOn is like Listen, and also remembers the study, so that Reopen serves it after a restart. It resumes an
// admission that failures have stopped.
func (l *Listeners) SwitchOn(ctx context.Context, id, address string) error {
	if _, err := l.Listen(ctx, id, address); err != nil {
		return err
	}
	return errors.Join(l.studies.ResumeAdmission(ctx, id), l.remember(ctx, id, true))
}

// SwitchOff closes a study. If anyone may still have it on her screen, its address goes on saying so for as long as a
// participant keeps her place. If it is switched on again, its participants continue where they were.
func (l *Listeners) SwitchOff(ctx context.Context, id string) error {
	s, _ := l.studies.Overview(ctx, id) // it can be closed even if it cannot be read
	underWay := s != nil && s.Admission.UnderWay > 0
	l.mu.Lock()
	defer l.mu.Unlock()
	switch one := l.running[id]; {
	case one == nil:
	case underWay || one.visited.Load():
		one.closed.Store(true)
		time.AfterFunc(study.DropoutAfter, func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.stop(one)
		})
	default:
		l.stop(one)
	}
	return l.remember(ctx, id, false)
}

func (l *Listeners) remember(ctx context.Context, id string, open bool) error {
	return l.settings.ChangeSetting(ctx, openSetting, func(read func(into any) error) (any, error) {
		on := map[string]bool{}
		err := read(&on)
		delete(on, id)
		if open {
			on[id] = true
		}
		return on, err
	})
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
	defer l.mu.Unlock()
	for _, one := range l.running {
		l.stop(one)
	}
}

// stop shuts a listener down, unless it has been stopped already. The caller holds l.mu.
func (l *Listeners) stop(one *listener) {
	if l.running[one.study] != one {
		return
	}
	delete(l.running, one.study)
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if one.Shutdown(ctx) != nil {
		_ = one.Close() // a browser repeats a request that got no reply
	}
}
