package participant

import (
	"bytes"
	"context"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"turnout/backend/fault"
	"turnout/backend/study"
)

const (
	labSetting              = "lab_session"
	shortestPIN, longestPIN = 4, 12
	pinRounds               = 50_000
	pinTries                = 5
	pinWait                 = 30 * time.Second // the wait for each try after those
)

// labSession is the state of a lab session. It is stored, so that a restart neither ends the session nor loses the
// participant's place.
type labSession struct {
	Study  string `json:"study"`
	Salt   string `json:"salt"`
	PIN    []byte `json:"pin"`
	Secret string `json:"secret"` // the session secret of the participant who is at the screen
	// Address is where a browser last reached the session. Tokens has a hash of the token of each server that has
	// shown it, so that the browser is still let in after a restart.
	Address string   `json:"address,omitempty"`
	Tokens  [][]byte `json:"tokens,omitempty"`
}

// Lab makes the app show only a study, until the researcher enters her PIN.
type Lab struct {
	// FullScreen is called when a session starts and when it ends. It is nil in a browser.
	FullScreen func(on bool)

	studies  *study.Runner
	settings Settings
	server   *server
	tries    *rate.Limiter
	mutex    sync.Mutex

	address, token string // of this process's server; empty in the window
}

// NewLab returns the lab of a data folder.
func NewLab(studies *study.Runner, settings Settings, pages fs.FS) *Lab {
	lab := &Lab{studies: studies, settings: settings, tries: rate.NewLimiter(rate.Every(pinWait), pinTries)}
	lab.server = newServer(studies, pages, func(r *http.Request) (string, study.Visitor, error) {
		session, err := lab.atScreen(r.Context())
		return session.Study, session.visitor(), err
	})
	lab.route("POST /lab/next", lab.next)
	lab.route("POST /lab/abandon", lab.startAfresh)
	lab.route("POST /lab/leave", lab.leave)
	return lab
}

func (s labSession) visitor() study.Visitor { return study.Visitor{Secret: s.Secret, InLab: true} }

func (l *Lab) current(ctx context.Context) (session labSession, err error) {
	_, err = l.settings.Setting(context.WithoutCancel(ctx), labSetting, &session)
	return session, err
}

// atScreen returns the session of whoever is at the screen now. If the last participant has long been silent, that is
// someone new, who must not go on as her or erase her.
func (l *Lab) atScreen(ctx context.Context) (labSession, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	session, err := l.current(ctx)
	if err != nil {
		return session, err
	}
	if present, _ := l.studies.Session(ctx, session.Study, session.visitor()); present == nil || !present.Gone() {
		return session, nil // the request itself reports a study that cannot be read
	}
	if err := l.startAfresh(ctx, session, request{}); err != nil {
		return session, err
	}
	return l.current(ctx)
}

// Address returns where a browser last reached the session that is on, or "".
func (l *Lab) Address(ctx context.Context) string {
	session, _ := l.current(ctx) // without it, any address will do
	return session.Address
}

// ServedAt tells the lab this process's address and token. Call it before serving.
func (l *Lab) ServedAt(ctx context.Context, address, token string) error {
	l.address, l.token = address, token
	if session, _ := l.current(ctx); session.Study != "" {
		return l.set(ctx, l.servedHere(session))
	}
	return nil
}

func (l *Lab) servedHere(session labSession) labSession {
	if l.token != "" {
		session.Address, session.Tokens = l.address, append(session.Tokens, hashToken(l.token))
	}
	return session
}

// KnowsToken reports whether a token belonged to a server that showed the session that is on.
func (l *Lab) KnowsToken(ctx context.Context, token string) bool {
	session, _ := l.current(ctx) // a session that cannot be read knows none
	return slices.ContainsFunc(session.Tokens, func(hash []byte) bool { return bytes.Equal(hash, hashToken(token)) })
}

func hashToken(token string) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

// InSession reports whether a lab session is on. If that cannot be read, it reports true, to keep the data hidden.
func (l *Lab) InSession(ctx context.Context) bool {
	session, err := l.current(ctx)
	return err != nil || session.Study != ""
}

// Gate returns a handler that serves the participants' pages during a session, and the researcher's at other times.
func (l *Lab) Gate(researcher http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if l.InSession(r.Context()) {
			l.server.ServeHTTP(w, r)
		} else {
			researcher.ServeHTTP(w, r)
		}
	})
}

// Start begins a session of a study.
func (l *Lab) Start(ctx context.Context, id, pin string) error {
	if len(pin) < shortestPIN || len(pin) > longestPIN || strings.Trim(pin, "0123456789") != "" {
		return fault.New(fault.Invalid, "a PIN is %d to %d digits", shortestPIN, longestPIN)
	}
	if err := l.studies.Ready(ctx, id); err != nil {
		return err
	}
	if err := l.studies.ResumeAdmission(ctx, id); err != nil {
		return err
	}
	session := l.servedHere(labSession{Study: id, Salt: rand.Text(), Secret: rand.Text()})
	session.PIN = session.hash(pin)
	return l.set(ctx, session)
}

// End ends the session without asking for the PIN. It is for whoever can run commands on the data folder.
func (l *Lab) End(ctx context.Context) error { return l.set(ctx, labSession{}) }

func (l *Lab) set(ctx context.Context, session labSession) error {
	err := l.settings.SetSetting(ctx, labSetting, session)
	if err == nil && l.FullScreen != nil {
		l.FullScreen(session.Study != "")
	}
	return err
}

func (s labSession) hash(pin string) []byte {
	key, _ := pbkdf2.Key(sha256.New, pin, []byte(s.Salt), pinRounds, sha256.Size) // fails only on a length out of range
	return key
}

func (l *Lab) route(pattern string, handle func(context.Context, labSession, request) error) {
	l.server.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		in, err := decode(w, r)
		if err != nil {
			reply(w, nil, err)
			return
		}
		l.mutex.Lock()
		defer l.mutex.Unlock()
		session, err := l.current(r.Context())
		if err == nil {
			err = handle(r.Context(), session, in)
		}
		reply(w, struct{}{}, err)
	})
}

// next starts the next participant's session, unless the present participant is still answering.
func (l *Lab) next(ctx context.Context, session labSession, in request) error {
	present, err := l.studies.Session(ctx, session.Study, session.visitor())
	if err != nil || present.UnderWay() {
		return err
	}
	return l.startAfresh(ctx, session, in)
}

// startAfresh starts the next participant's session. If the present one has not finished, she counts as a dropout.
func (l *Lab) startAfresh(ctx context.Context, session labSession, _ request) error {
	if err := l.studies.Abandon(ctx, session.Study, session.visitor()); err != nil {
		return err
	}
	session.Secret = rand.Text()
	return l.set(ctx, session)
}

func (l *Lab) leave(ctx context.Context, session labSession, in request) error {
	if !l.tries.Allow() {
		return study.VisibleError("Too many tries. Wait half a minute.")
	}
	if subtle.ConstantTimeCompare(session.hash(in.PIN), session.PIN) != 1 {
		return study.VisibleError("That is not the PIN.")
	}
	l.tries = rate.NewLimiter(rate.Every(pinWait), pinTries)
	return l.End(ctx)
}
