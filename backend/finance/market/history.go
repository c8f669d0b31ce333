// Package market owns what investments may earn: US history since 1871, a
// backtest over it, and a seeded Monte Carlo drawn from it. Results have the
// same bits on any machine: each product is rounded before it is added to
// anything, and no transcendental function is used.
package market

import (
	_ "embed"
	"encoding/csv"
	"strconv"
	"strings"
	"sync"
)

//go:embed history.csv
var historyCSV string

// record is one year's nominal returns and inflation, as fractions.
type record struct {
	year                     int
	stocks, bonds, inflation float64
}

var history = sync.OnceValue(func() []record {
	reader := csv.NewReader(strings.NewReader(historyCSV))
	reader.Comment = '#'
	rows, err := reader.ReadAll()
	if err != nil {
		panic("market: history.csv: " + err.Error())
	}
	records := make([]record, len(rows))
	for i, row := range rows {
		var cells [4]float64
		for j := range cells {
			cells[j], err = strconv.ParseFloat(row[j], 64)
			if err != nil {
				panic("market: history.csv: " + err.Error())
			}
		}
		records[i] = record{int(cells[0]), cells[1], cells[2], cells[3]}
	}
	return records
})

// growth is what one dollar becomes in the year, with this share in stocks.
func (r record) growth(stocks float64) float64 {
	return 1 + float64(stocks*r.stocks) + float64((1-stocks)*r.bonds)
}
