package reader_test

import (
	"slices"
	"testing"

	"turnout/backend/finance/reader"
)

func TestNumbersAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string][]float64{
		"1.2M and $20M":                         {1.2e6, 20e6},
		"60k, 60 grand, sixty thousand":         {60e3, 60e3, 60e3},
		"two thousand five hundred":             {2500},
		"a hundred and fifty thousand":          {150e3},
		"half a million":                        {500e3},
		"one and a half million":                {1.5e6},
		"4100$ or $4,100.50":                    {4100, 4100.5},
		"1.450,00 €, 45.000 € and 1.250.000":    {1450, 45000, 1.25e6},
		"1 450 € and 12\u202f500":               {1450, 12500},
		"40-50k, 4100-4400":                     {40e3, 50e3, 4100, 4400},
		"8.125, 6.750 and 3.650%":               {8.125, 6.75, 3.65},
		"₹3,50,000 and 12 lakh":                 {350e3, 1.2e6},
		"28M with 25 401k funds and $529 in it": {28, 25, 529},
	} {
		var got []float64
		for _, n := range reader.Numbers(text) {
			got = append(got, n.Value)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q holds %v, not %v", text, want, got)
		}
	}
}

func TestANumberKeepsItsPlaceAndSort(t *testing.T) {
	want := []reader.Number{
		{Value: 11200, Start: 4, End: 10, Money: true}, {Value: 9.4, Start: 14, End: 18, Percent: true},
	}
	if got := reader.Numbers("Owe $11.2k at 9.4%"); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
