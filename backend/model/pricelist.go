package model

import (
	_ "embed"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"turnout/backend/codec"
)

//go:embed prices.json
var priceFile []byte

// priceList is the content of prices.json.
type priceList struct {
	// Prices has each price with the day from which it holds. Later entries replace earlier ones.
	Prices []struct {
		Price
		Model string `json:"model"`
		From  string `json:"from"`
	} `json:"prices"`
	// SameAs gives, for an alias or a reseller's name, the model whose price it has. A name that ends in a slash
	// stands for all the names that begin with it.
	SameAs map[string]string `json:"same_as"`
	// Hosts has, for a connection, the patterns of the hosts at which its prices hold.
	Hosts map[string][]string `json:"hosts"`
	Flex  flexTerms           `json:"flex"`
}

var readPriceList = sync.OnceValue(func() (list priceList) {
	if err := codec.Unmarshal(priceFile, &list); err != nil {
		panic(err) // the file is embedded, and a test reads it
	}
	return list
})

// ListPrices returns the providers' list prices on a date, written YYYY-MM-DD.
func ListPrices(date string) Prices {
	list := readPriceList()
	listed := make(map[string]Price, len(list.Prices))
	for _, entry := range list.Prices {
		if entry.From <= date {
			listed[entry.Model] = entry.Price
		}
	}
	all := maps.Clone(listed)
	for alias, original := range list.SameAs {
		if price, found := listed[original]; found {
			all[alias] = price
		} else if strings.HasSuffix(original, "/") {
			for name, price := range listed {
				if id, matches := strings.CutPrefix(name, original); matches {
					all[alias+id] = price
				}
			}
		}
	}
	return Prices{Date: date, Models: all, Local: []string{"ollama"}}
}

// ListPricesHold reports whether the list prices under a connection's name are those of the server at an address. A
// user may give a vendor's name to any server. The prices of gemini and openai hold at every address, since those
// connections are often led through a proxy.
func ListPricesHold(connection, address string) bool {
	patterns, bound := readPriceList().Hosts[connection]
	if !bound {
		return true
	}
	parsed, err := url.Parse(address)
	return err == nil && slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, parsed.Hostname()) // the patterns are well formed
		return matches
	})
}
