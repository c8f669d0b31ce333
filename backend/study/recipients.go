package study

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"slices"
	"strings"

	"turnout/backend/connection"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/run"
)

// Recipients are the outside services that would receive participants' own words, with this machine's settings.
type Recipients struct {
	Providers []string `json:"providers" nullable:"false" doc:"The outside services that receive participants' words; empty if the pipelines use only local models, or none"`
	Confirmed bool     `json:"confirmed" doc:"The researcher has confirmed, on this machine, that none of them trains on the words"`
	Problem   string   `json:"problem,omitempty" doc:"Why the pipelines cannot run here"`
}

// external reports whether the words leave the researchers' computers, and so whether runs are paid for.
func (to Recipients) external() bool { return len(to.Providers) > 0 }

// ready returns the reason why participants cannot be admitted, or nil.
func (to Recipients) ready() error {
	switch {
	case to.Problem != "":
		return fault.New(fault.Conflict, "the study's pipelines cannot run here: %s", to.Problem)
	case to.external() && !to.Confirmed:
		return fault.New(fault.Conflict,
			"participants' words would go to %s. "+
				"Check that your terms there rule out training on them (free tiers often do not), "+
				"then confirm it in the study's Collect tab, or with --confirm-no-training; or use a local model", to.list())
	}
	return nil
}

func (to Recipients) list() string { return strings.Join(to.Providers, " and ") }

// notice tells a participant who receives her words. Code appends it to the consent text, so that no edit of the
// design can leave it out.
func (to Recipients) notice(d Design) string {
	const stored = "What you write about your situation is stored by the researchers. "
	if !to.external() {
		return stored + "It is turned into " + d.aResult() + " on their own computers, and is sent to no outside provider."
	}
	return stored + "To turn it into " + d.aResult() + ", it is sent to " + to.list() +
		". The researchers have confirmed that it is not used for training there."
}

// confirmationSetting names the setting that holds the researcher's confirmation. It is not part of the study, so it
// is not exported: a colleague's API key may come with other terms.
func confirmationSetting(family string) string { return "study_no_training_" + family }

func (r *Runner) recipients(ctx context.Context, s *loadedStudy) (Recipients, error) {
	to := Recipients{Providers: []string{}}
	if s.Kind != OwnSituation {
		return to, nil
	}
	connections, err := r.connections.List(ctx)
	if err != nil {
		return to, err
	}
	pinned, err := r.pinPipelines(ctx, s)
	if err == nil {
		err = run.CheckBudget(&s.Design.Spending.EachUSD, pinned...)
	}
	if err != nil {
		to.Problem = err.Error()
	}
	var confirmed []string
	_, err = r.store.Setting(ctx, confirmationSetting(s.Family), &confirmed)
	for _, c := range connections {
		for _, p := range pinned {
			for _, name := range p.Models {
				to.add(c, name, confirmed)
			}
		}
	}
	to.Confirmed = slices.Equal(confirmed, to.Providers)
	return to, err
}

func (to *Recipients) add(c connection.Connection, modelName string, confirmed []string) {
	name, id := model.SplitName(modelName)
	if name != c.Name {
		return
	}
	if c.NeedsKey {
		to.Problem = "the connection " + name + " has no API key; set " + c.KeyVariable + ", or add a key in Settings"
	}
	if provider := providerOf(c, id, confirmed); provider != "" && !slices.Contains(to.Providers, provider) {
		to.Providers = append(to.Providers, provider)
	}
}

// providerOf names the service that receives a request, or returns "" for the researchers' own computers. Marking a
// connection as local only says that it is free, so its address must be local too.
func providerOf(c connection.Connection, modelID string, confirmed []string) string {
	host := ""
	if address, err := url.Parse(c.BaseURL); err == nil {
		host = address.Hostname()
	}
	ip := net.ParseIP(host)
	nearby := ip.IsLoopback() || ip.IsPrivate() || ip.IsUnspecified() ||
		ip == nil && (!strings.Contains(host, ".") || strings.HasSuffix(host, ".local"))
	switch {
	case c.Local && strings.HasSuffix(modelID, "cloud"): // a local Ollama passes these on
		return "Ollama's cloud service"
	case c.Local && nearby:
		return ""
	}
	byAddress := "the service at " + host
	if c.Kind == connection.Gemini {
		byAddress = "Google, by way of " + host
	}
	// The researcher may have confirmed a service before Turnout knew its company. It then keeps that name, because a
	// changed consent text would end the session of everyone who is under way.
	if slices.Contains(confirmed, byAddress) {
		return byAddress
	}
	return cmp.Or(connection.CompanyAt(host), byAddress)
}

// ConfirmNoTraining records that the study's providers, as they are now, do not train on participants' words.
func (r *Runner) ConfirmNoTraining(ctx context.Context, id string) error {
	s, err := r.Overview(ctx, id)
	if err != nil {
		return err
	}
	return r.store.SetSetting(ctx, confirmationSetting(s.Family), s.Recipients.Providers)
}

// Ready returns the reason why a study cannot admit participants on this machine, or nil.
func (r *Runner) Ready(ctx context.Context, id string) error {
	s, err := r.Overview(ctx, id)
	if err != nil {
		return err
	}
	if err := s.Recipients.ready(); err != nil {
		return err
	}
	return r.store.Scrub(ctx) // finishes an erasure that a crash cut short
}
