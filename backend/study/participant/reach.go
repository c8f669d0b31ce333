package participant

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"turnout/backend/study"
)

const (
	reachTimeout = 15 * time.Second
	trialID      = "address-test"
	maxMarkBytes = 1 << 10
)

// mark is how a listener answers a test of its public address.
type mark struct {
	Study      string `json:"study"` // a hash, because participants are never sent a study's id
	ProlificID string `json:"prolific_id"`
}

func markOf(id, prolificID string) mark {
	return mark{fmt.Sprintf("%x", sha256.Sum256([]byte("address of "+id))), prolificID}
}

func serveMark(id string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		reply(w, markOf(id, r.URL.Query().Get("PROLIFIC_PID")), nil)
	}
}

// TestAddress tests whether a link from Prolific to a public address would reach a study. It stores nothing there.
func TestAddress(ctx context.Context, id, address string) (study.ChecklistPoint, error) {
	address, err := study.PublicAddress(address)
	if err != nil {
		return study.ChecklistPoint{}, err
	}
	say := func(verdict study.Verdict, text string) (study.ChecklistPoint, error) {
		return study.ChecklistPoint{Verdict: verdict, Text: address + " " + text}, nil
	}
	found, reached, err := fetchMark(ctx, address)
	var untrusted *tls.CertificateVerificationError
	switch {
	case errors.As(err, &untrusted):
		return say(study.Flaw, fmt.Sprintf("has a certificate that participants' browsers would warn of: %v.", untrusted.Err))
	case err != nil:
		return say(study.Flaw, fmt.Sprintf("does not reach a study: %v. Open the study, and point your proxy or tunnel "+
			"at the participants' address.", err))
	case found.Study != markOf(id, trialID).Study:
		return say(study.Flaw, "reaches another study, or another version of this one.")
	case found.ProlificID != trialID:
		return say(study.Flaw, "reaches this study, but loses Prolific's ids on the way. Have your proxy pass the query on.")
	case reached.Scheme != "https":
		return say(study.Flaw, "reaches this study, but without HTTPS, so others could read participants' answers.")
	case isPrivate(reached.Hostname()):
		return say(study.Advice, "reaches this study over HTTPS, but only from this computer or its network.")
	}
	return say(study.Fine, "reaches this study over HTTPS, with Prolific's ids.")
}

// fetchMark asks an address for its mark. It also returns the address that answered, after any redirects.
func fetchMark(ctx context.Context, address string) (found mark, reached *url.URL, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address+"mark?PROLIFIC_PID="+trialID, nil)
	if err != nil {
		return found, nil, err
	}
	response, err := (&http.Client{Timeout: reachTimeout}).Do(request)
	if err != nil {
		return found, nil, errors.Unwrap(err) // the wrapper only repeats the address
	}
	defer response.Body.Close()
	if json.NewDecoder(io.LimitReader(response.Body, maxMarkBytes)).Decode(&found) != nil || found.Study == "" {
		return found, nil, fmt.Errorf("something else answers there, with status %d", response.StatusCode)
	}
	return found, response.Request.URL, nil
}

func isPrivate(host string) bool {
	ip := net.ParseIP(host)
	return host == "localhost" || ip.IsLoopback() || ip.IsPrivate()
}
