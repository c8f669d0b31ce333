package connection

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/zalando/go-keyring"

	"turnout/backend/fault"
)

const (
	keyringService = "Turnout"
	// keyringTimeout leaves time to type the password of a locked keyring.
	keyringTimeout = time.Minute
	maxKeyBytes    = 2048
)

// account returns the name under which a key is saved. It includes the address, so that the key is never sent to
// another server.
func account(name, address string) string { return name + " at " + address }

// keySource says where the key for an address is, without opening the keyring.
func (r *Registry) keySource(saved record, address string) KeySource {
	_, held := r.memoryKeys.Load(account(saved.Name, address))
	switch {
	case isSet(keyVariable(saved, address)):
		return FromEnvironment
	case held:
		return FromMemory
	case saved.KeyringAt == address:
		return FromKeyring
	default:
		return NoKey
	}
}

// key returns the key for an address, or "" if there is none.
func (r *Registry) key(ctx context.Context, saved record, address string) (string, error) {
	if variable := keyVariable(saved, address); isSet(variable) {
		return cleanKey(os.Getenv(variable), variable)
	}
	return r.savedKey(ctx, saved, address)
}

// savedKey returns the key that the user entered for an address, or "" if there is none.
func (r *Registry) savedKey(ctx context.Context, saved record, address string) (string, error) {
	if held, found := r.memoryKeys.Load(account(saved.Name, address)); found {
		return held.(string), nil
	}
	if saved.KeyringAt != address {
		return "", nil
	}
	key, err := askKeyring(ctx, func() (string, error) {
		return keyring.Get(keyringService, account(saved.Name, address))
	})
	if err != nil {
		return "", fmt.Errorf("the key of connection %s could not be read from the system keyring (%w). "+
			"Unlock the keyring, save the key again in Settings, or set %s", saved.Name, err, keyVariable(saved, address))
	}
	return key, nil
}

// keyThatFollows returns the saved key that goes with a connection to a new address, or "" if none does. A key goes
// to another server only with the user's consent. A key from the environment is never saved, so it never follows.
func (r *Registry) keyThatFollows(ctx context.Context, earlier record, address string, consented bool) (string, error) {
	from, _ := earlier.address() // if that is no address, no key is saved for it
	if from == "" || from == address || !consented && serverOf(from) != serverOf(address) {
		return "", nil
	}
	return r.savedKey(ctx, earlier, from)
}

// saveKey puts a key in the system keyring, or in memory if no keyring takes it.
func (r *Registry) saveKey(ctx context.Context, saved *record, address, key string) {
	// If the key for an earlier address cannot be removed, no harm is done: nothing refers to it any more.
	if saved.KeyringAt != address {
		_ = r.deleteKey(ctx, saved)
	}
	_, err := askKeyring(ctx, func() (string, error) {
		return "", keyring.Set(keyringService, account(saved.Name, address), key)
	})
	if err != nil {
		r.memoryKeys.Store(account(saved.Name, address), key)
		saved.KeyringAt = ""
		return
	}
	r.memoryKeys.Delete(account(saved.Name, address))
	saved.KeyringAt, saved.KeySaved = address, time.Now().UnixNano()
}

// deleteKey removes a connection's saved keys. An error means that one is left in the keyring.
func (r *Registry) deleteKey(ctx context.Context, saved *record) error {
	for held := range r.memoryKeys.Range {
		if strings.HasPrefix(held.(string), account(saved.Name, "")) {
			r.memoryKeys.Delete(held)
		}
	}
	if saved.KeyringAt == "" {
		return nil
	}
	entry := account(saved.Name, saved.KeyringAt)
	saved.KeyringAt = ""
	_, err := askKeyring(ctx, func() (string, error) { return "", keyring.Delete(keyringService, entry) })
	if err != nil && !errors.Is(err, keyring.ErrNotFound) {
		return fault.New(fault.Failed,
			"the key is no longer used, but could not be removed from the system keyring (%w); remove the entry %q there",
			err, entry)
	}
	return nil
}

// askKeyring calls the keyring with a time limit, because it can wait for ever on a password prompt that nobody
// sees.
func askKeyring(ctx context.Context, ask func() (string, error)) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, keyringTimeout)
	defer cancel()
	var answer string
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = ask()
		done <- err
	}()
	select {
	case err := <-done:
		return answer, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func cleanKey(key, what string) (string, error) {
	key = strings.TrimSpace(key)
	if len(key) > maxKeyBytes || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fault.New(fault.Invalid,
			"%s is too long, or holds a space or a character that no API key has; copy the key again", what)
	}
	return key, nil
}
