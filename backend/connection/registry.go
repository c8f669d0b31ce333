package connection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"turnout/backend/fault"
	"turnout/backend/model"
)

const connectionsSetting = "connections"

// Registry holds the connections of a process. It is safe for concurrent use.
type Registry struct {
	settings Settings
	// changing is held while the settings are changed or an endpoint is created.
	changing   sync.Mutex
	endpoints  sync.Map // *openEndpoint by name
	memoryKeys sync.Map // keys by account, if there is no keyring
}

// NewRegistry returns a registry that reads its settings when it needs them.
func NewRegistry(settings Settings) *Registry { return &Registry{settings: settings} }

// List returns the presets, then the user's own connections. It does not open the keyring.
func (r *Registry) List(ctx context.Context) ([]Connection, error) {
	records, err := r.records(ctx)
	if err != nil {
		return nil, err
	}
	learnt, err := r.learntRecords(ctx)
	if err != nil {
		return nil, err
	}
	var list []Connection
	for _, name := range names(records) {
		saved, _ := find(records, name)
		list = append(list, r.describe(saved, slices.Contains(records, saved), learnt))
	}
	return list, nil
}

// Save adds or changes a connection, and returns it as List would. If the key is empty, the saved key stays; it is
// still sent only to the address that it was saved for.
func (r *Registry) Save(ctx context.Context, c Connection, key string) (Connection, error) {
	key, err := cleanKey(key, "the key")
	if err != nil {
		return Connection{}, err
	}
	var saved record
	err = r.change(ctx, c.Name, func(earlier *record) (*record, error) {
		entered, address, err := newRecord(c, *cmp.Or(earlier, &record{}))
		if err != nil {
			return earlier, err
		}
		saved = entered
		if key == "" && earlier != nil {
			key, err = r.keyThatFollows(ctx, *earlier, address, c.MoveKey)
			if err != nil {
				return earlier, err
			}
		}
		if key != "" {
			r.saveKey(ctx, &saved, address, key)
		}
		return &saved, nil
	})
	if err != nil {
		return Connection{}, err
	}
	learnt, err := r.learntRecords(ctx)
	return r.describe(saved, true, learnt), err
}

// ForgetKey removes a connection's saved key, and keeps the rest.
func (r *Registry) ForgetKey(ctx context.Context, name string) error {
	if _, err := r.record(ctx, name); err != nil {
		return err
	}
	return r.change(ctx, name, func(saved *record) (*record, error) {
		if saved == nil {
			return nil, nil
		}
		return saved, r.deleteKey(ctx, saved)
	})
}

// Delete removes a connection, its key and what was learnt of its models. A preset goes back to its defaults.
func (r *Registry) Delete(ctx context.Context, name string) error {
	if err := r.ForgetLearnt(ctx, name, ""); err != nil {
		return err
	}
	current, err := r.DefaultModel(ctx)
	if err != nil {
		return err
	}
	if !isReserved(name) && strings.HasPrefix(current, name+"/") {
		if err := r.SetDefaultModel(ctx, model.Builtin); err != nil {
			return err
		}
	}
	return r.change(ctx, name, func(saved *record) (*record, error) {
		if saved == nil {
			return nil, nil
		}
		return nil, r.deleteKey(ctx, saved)
	})
}

// change replaces a connection's record with the result of edit, even if edit also returns an error. edit gets nil
// if no record is saved, and returns nil to save none.
func (r *Registry) change(ctx context.Context, name string, edit func(*record) (*record, error)) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	records, err := r.records(ctx)
	if err != nil {
		return err
	}
	var earlier *record
	i := indexOf(records, name)
	if i >= 0 {
		earlier = new(records[i])
	}
	later, err := edit(earlier)
	if err != nil && (i < 0 || later != nil && *later == records[i]) {
		return err // it changed nothing
	}
	r.endpoints.Delete(name)
	// edit may have waited for the keyring, so the other records are read again.
	return errors.Join(err, changeSetting(ctx, r.settings, connectionsSetting, func(all []record) []record {
		all = slices.DeleteFunc(all, func(other record) bool { return other.Name == name })
		if later != nil {
			all = append(all, *later)
		}
		slices.SortFunc(all, func(a, b record) int { return strings.Compare(a.Name, b.Name) })
		return all
	}))
}

func (r *Registry) describe(saved record, isSaved bool, learnt learntRecords) Connection {
	address, err := saved.address()
	preset, isPreset := saved.preset()
	provider, _ := providerOf(saved.Kind)
	c := Connection{
		Name: saved.Name, Title: cmp.Or(preset.title, saved.Name), Kind: saved.Kind, KindTitle: provider.title,
		BaseURL: address, Local: saved.local(address), Deployments: isAzure(saved.Name, address) || isDeployment(address),
		Concurrency: saved.Concurrency, RequestsPerMinute: saved.RequestsPerMinute, TimeoutSeconds: saved.TimeoutSeconds,
		KeySource: NoKey, Preset: isPreset, Saved: isSaved, Learnt: learnt.of(saved.Name, address),
		Chosen: isSaved || isSet(preset.keyVariable) || isSet(preset.addressVariable),
	}
	if err != nil {
		c.Notice = err.Error()
		return c
	}
	c.KeySource, c.KeyVariable = r.keySource(saved, address), keyVariable(saved, address)
	c.NeedsKey = c.KeySource == NoKey && requiresKey(saved.Kind, address)
	_, held := r.memoryKeys.Load(account(saved.Name, address))
	switch {
	case isDeployment(address) && hasAzureHost(address) && !strings.Contains(address, "?"):
		c.Notice = "A deployment's address must end with ?api-version= and its version. Or give only the resource's address."
	case c.KeySource == FromMemory:
		c.Notice = fmt.Sprintf("No system keyring took the key, so it is kept only until Turnout closes. "+
			"To keep it, set %s.", c.KeyVariable)
	case c.KeySource == FromEnvironment && (held || saved.KeyringAt == address):
		c.Notice = fmt.Sprintf("%s is set, and is used in place of the saved key.", c.KeyVariable)
	case c.KeySource == NoKey && saved.KeyringAt != "":
		c.Notice = fmt.Sprintf("The saved key is for %s, and is not sent to this address.", saved.KeyringAt)
	}
	return c
}

func (r *Registry) records(ctx context.Context) ([]record, error) {
	var records []record
	_, err := r.settings.Setting(ctx, connectionsSetting, &records)
	for i := range records {
		records[i].defaultKind()
	}
	return records, err
}

// record finds a saved connection or a preset, or returns a fault.NotFound error.
func (r *Registry) record(ctx context.Context, name string) (record, error) {
	records, err := r.records(ctx)
	if err != nil {
		return record{}, err
	}
	saved, found := find(records, name)
	if !found {
		return record{}, fault.InSettings(fault.New(fault.NotFound,
			"there is no connection named %q; add it in Settings, or use one of %s", name, strings.Join(names(records), ", ")))
	}
	return saved, nil
}

func indexOf(records []record, name string) int {
	return slices.IndexFunc(records, func(saved record) bool { return saved.Name == name })
}

func find(records []record, name string) (record, bool) {
	if i := indexOf(records, name); i >= 0 {
		return records[i], true
	}
	preset, found := presetNamed(name)
	return record{Name: name, Kind: preset.kind}, found
}

func names(records []record) []string {
	var all []string
	for _, p := range presets {
		all = append(all, p.name)
	}
	for _, saved := range records {
		if !slices.Contains(all, saved.Name) {
			all = append(all, saved.Name)
		}
	}
	return all
}
