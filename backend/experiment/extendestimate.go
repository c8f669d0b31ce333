package experiment

import (
	"context"
	"maps"
	"slices"

	"turnout/backend/persona"
)

// EstimateExtension predicts what the runs that an extension adds would take. It makes no call and changes nothing.
func (r *Runner) EstimateExtension(ctx context.Context, id string, asked Extension) (*Estimate, error) {
	stopped, err := r.store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	x, err := r.planExtension(ctx, stopped, asked)
	if err != nil {
		return nil, err
	}
	from, to := stopped.Size(), x.Size()
	old, err := x.store.ExperimentPersonas(ctx, id, spreadOver(from.Personas))
	if err != nil {
		return nil, err
	}
	var oldSample, newSample []persona.Persona
	for _, position := range slices.Sorted(maps.Keys(old)) {
		oldSample = append(oldSample, old[position])
	}
	for _, position := range spreadOver(len(x.newPersonas)) {
		newSample = append(newSample, x.newPersonas[position])
	}

	whole, personas := x.newTotals(), len(x.newPersonas)
	predict := func(sample []persona.Persona, blocks, finishedArms int, hasChecklists bool) {
		if blocks == 0 || finishedArms == to.Pipelines {
			return
		}
		sums := x.newTotals()
		sums.finishedArms, sums.hasChecklists = finishedArms, hasChecklists
		for _, who := range sample {
			x.predictJudges(ctx, who, x.predictRuns(ctx, who, &sums), &sums)
		}
		whole.addScaled(sums, float64(blocks)/float64(len(sample)))
	}
	predict(oldSample, from.Personas*from.Repeats, from.Pipelines, true)
	predict(oldSample, from.Personas*(to.Repeats-from.Repeats), 0, true)
	predict(newSample, len(x.newPersonas)*to.Repeats, 0, false)
	if to.Pipelines > from.Pipelines || to.Repeats > from.Repeats {
		personas = to.Personas
	}
	return x.estimateOf(whole, personas, to.runs()-from.runs(), 0), ctx.Err()
}

// spreadOver returns the positions of an even sample of so many personas.
func spreadOver(personas int) []int {
	positions := make([]int, min(personas, sampleSize))
	for i := range positions {
		positions[i] = i * personas / len(positions)
	}
	return positions
}
