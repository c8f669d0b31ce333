package api

import (
	"crypto/subtle"
	"net"
	"net/http"
	"slices"
	"strings"

	"turnout/backend/study/participant"
)

// Guard lets through only the researcher's requests. A request must name this listener as its Host, must not come
// from another web page, and must carry the token. The token may be in an Authorization header, in ?token=, or in
// the cookie that ?token= sets. During a lab session, a token from before a restart is as good.
func Guard(next http.Handler, address net.Addr, token string, lab *participant.Lab) http.Handler {
	_, port, _ := net.SplitHostPort(address.String())
	hosts := []string{address.String(), "localhost:" + port}
	cookieName := "turnout_" + port // a browser shares cookies between the ports of one host
	isToken := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 }
	setCookie := func(w http.ResponseWriter) {
		http.SetCookie(w, &http.Cookie{
			Name: cookieName, Value: token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode,
		})
	}

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(hosts, r.Host) {
			writeError(w, http.StatusForbidden, "Turnout answers only at "+address.String())
			return
		}
		if fromAnotherPage(r) {
			writeError(w, http.StatusForbidden, "Turnout does not answer other web pages")
			return
		}
		inQuery, inCookie := r.URL.Query().Get("token"), ""
		if cookie, err := r.Cookie(cookieName); err == nil {
			inCookie = cookie.Value
		}
		wasToken := func(given string) bool { return lab.KnowsToken(r.Context(), given) }
		switch {
		case isToken(inQuery):
			setCookie(w)
		case isToken(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")), isToken(inCookie):
		case wasToken(inQuery), wasToken(inCookie):
			setCookie(w)
		case r.URL.Path == "/": // a person reads this
			http.Error(w, "Turnout needs its token, which changes at each start. Open the whole address that it printed.",
				http.StatusUnauthorized)
			return
		default:
			writeError(w, http.StatusUnauthorized,
				"Open the address that Turnout printed, with its token, or send the token as `Authorization: Bearer TOKEN`")
			return
		}
		next.ServeHTTP(w, r)
	})
}

// fromAnotherPage reports whether another web page made the request. A link to the first page does not count,
// although it still needs the token.
func fromAnotherPage(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return r.URL.Path != "/" && site != "" && site != "same-origin" && site != "none"
}
