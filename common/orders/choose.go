package orders

import (
	"context"
	"slices"

	"caskfilm/generation"
	"caskfilm/internal/fault"
)

// ChooseTask returns the task for an intent, on the model that is named or else on the first that fits it.
// One that is ready is preferred.
func (s Service) ChooseTask(ctx context.Context, name generation.ModelID, intent generation.Intent) (generation.Task, error) {
	catalog, err := s.Catalog()
	if err != nil {
		return generation.Task{}, err
	}
	models, err := catalog.Candidates(name, intent.Kind)
	if err != nil {
		return generation.Task{}, err
	}
	if name == "" && intent.Music {
		models = slices.DeleteFunc(models, func(model generation.Model) bool { return !model.Music })
	}
	var fitting []generation.Task
	var refusals []error
	for _, model := range models {
		request, err := model.Fit(intent)
		task := catalog.Task(model, request)
		if err == nil && intent.Kind == generation.Speech {
			task.Request.Voice, err = s.voiceFor(ctx, task)
		}
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		if s.providerOf(task).Ready(ctx) == nil {
			return task, nil
		}
		fitting = append(fitting, task)
	}
	switch {
	case fitting != nil:
		return fitting[0], nil
	case len(refusals) == 1:
		return generation.Task{}, refusals[0]
	}
	reasons := fault.List(refusals, 6, func(err error) string { return "(" + err.Error() + ")" })
	return generation.Task{}, fault.Invalid("no model that is chosen unasked can do that: %s. generation_list_models has them all", reasons)
}
