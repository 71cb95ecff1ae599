package provider

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/remote"
)

var openAIAPI = api{
	generation.Protocol{Kinds: []generation.Kind{generation.Image, generation.Speech}, Roles: []generation.Role{generation.Reference}},
	func(h hosted) Provider { return openAI{h} },
}

// openAI is any service with OpenAI's endpoints for speech and images, local ones included.
type openAI struct{ hosted }

func (o openAI) Prepare(_ context.Context, task generation.Task, files []remote.Body) (Submit, error) {
	r := task.Request
	if r.Kind == generation.Speech {
		defaults := generation.Fields{"model": task.Endpoint(), "input": r.Prompt, "voice": r.Voice, "response_format": "wav"}
		body := remote.JSON(defaults.With(task.Settings(), task.Fields(nil)))
		return func(ctx context.Context) (Outcome, error) {
			file, err := o.Do(ctx, http.MethodPost, o.At("audio/speech"), body)
			return Outcome{File: file}, err
		}, nil
	}
	fields := generation.Fields{"model": task.Endpoint(), "prompt": r.Prompt, "n": 1}.With(task.Settings(), task.Fields(nil))
	if size, sized := task.Model.Sizes[r.Aspect]; sized {
		fields["size"] = size
	}
	if len(files) == 0 {
		return o.submitImage("images/generations", remote.JSON(fields)), nil
	}
	form := remote.NewForm()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		form.Field(name, generation.FormatField(fields[name]))
	}
	field := "image"
	if len(files) > 1 {
		field = "image[]"
	}
	for i, file := range files {
		form.File(field, fmt.Sprintf("reference%d.jpg", i+1), file)
	}
	return o.submitImage("images/edits", form.Body()), nil
}

func (o openAI) submitImage(path string, body remote.Body) Submit {
	type image struct {
		File []byte `json:"b64_json"`
		URL  string `json:"url"`
	}
	return func(ctx context.Context) (Outcome, error) {
		answer, err := remote.DoJSON[struct{ Data []*image }](ctx, o.Service, http.MethodPost, o.At(path), body)
		switch made := cmp.Or(cmp.Or(answer.Data...), &image{}); {
		case remote.ErrorOf(err).Declined() && isModerated(err):
			return Outcome{}, &Failure{Err: fault.New(fault.ContentRefused, "%v", err), Billing: Unbilled}
		case err != nil:
			return Outcome{}, err
		case len(made.File) > 0:
			return Outcome{File: made.File}, nil
		case made.URL != "":
			return outcomeOfLink(Link{URL: made.URL}), nil
		}
		return Outcome{}, o.failed(Unsure, "its answer has no image")
	}
}

func isModerated(err error) bool {
	return strings.Contains(err.Error(), "moderation_blocked") || strings.Contains(err.Error(), "content_policy_violation")
}
