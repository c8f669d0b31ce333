package connection

import (
	"context"
	"slices"
	"time"

	"turnout/backend/model"
)

const (
	learntSetting = "learnt"
	// learntLasts is how long a model is sent the form that it needed. A server that was upgraded then gets its chance.
	learntLasts = 7 * 24 * time.Hour
)

// learntRecord is what one model was found to need, as the settings store it.
type learntRecord struct {
	Connection string       `json:"connection"`
	Address    string       `json:"address"`
	ID         string       `json:"id"`
	Learnt     model.Learnt `json:"learnt"`
}

func (l learntRecord) expired() bool { return time.Since(l.Learnt.At) > learntLasts }

type learntRecords []learntRecord

func (r *Registry) learntRecords(ctx context.Context) (learntRecords, error) {
	var all learntRecords
	_, err := r.settings.Setting(ctx, learntSetting, &all)
	return all, err
}

// of returns what the models of a connection need at an address, by their ids.
func (all learntRecords) of(name, address string) map[string]model.Learnt {
	byID := map[string]model.Learnt{}
	for _, l := range all {
		if l.Connection == name && l.Address == address && !l.expired() {
			byID[l.ID] = l.Learnt
		}
	}
	return byID
}

func (r *Registry) saveLearnt(ctx context.Context, saved learntRecord) error {
	return changeSetting(ctx, r.settings, learntSetting, func(all learntRecords) learntRecords {
		others := slices.DeleteFunc(all, func(l learntRecord) bool {
			return l.expired() || l.Connection == saved.Connection && l.Address == saved.Address && l.ID == saved.ID
		})
		return append(others, saved)
	})
}

// ForgetLearnt forgets which form a model of a connection needs, so that its next request is sent unchanged. If the
// id is empty, it does so for all the connection's models.
func (r *Registry) ForgetLearnt(ctx context.Context, name, id string) error {
	if _, err := r.record(ctx, name); err != nil {
		return err
	}
	r.changing.Lock()
	defer r.changing.Unlock()
	r.endpoints.Delete(name)
	return changeSetting(ctx, r.settings, learntSetting, func(all learntRecords) learntRecords {
		return slices.DeleteFunc(all, func(l learntRecord) bool { return l.Connection == name && (id == "" || l.ID == id) })
	})
}
