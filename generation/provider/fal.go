package provider

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/remote"
)

var falAPI = api{
	generation.Protocol{Kinds: generation.Kinds, Roles: generation.Roles, Templated: true},
	func(h hosted) Provider { return fal{h.withAuthHeader("Authorization", "Key ")} },
}

// fal is its queue API. It never charges for its own errors, and may for an input that a model rejects.
type fal struct{ hosted }

func (f fal) Prepare(ctx context.Context, task generation.Task, files []remote.Body) (Submit, error) {
	links := make([]string, len(files))
	for i, file := range files {
		var err error
		if links[i], err = f.upload(ctx, file); err != nil {
			return nil, err
		}
	}
	body := remote.JSON(task.Settings().With(task.Fields(links)))
	return func(ctx context.Context) (Outcome, error) {
		queued, err := remote.DoJSON[struct {
			ID     string `json:"request_id"`
			Status string `json:"status_url"`
			Result string `json:"response_url"`
			Cancel string `json:"cancel_url"`
		}](ctx, f.Service, http.MethodPost, f.At(task.Endpoint()), body)
		if err != nil {
			return Outcome{}, unbilledOnServerError(err)
		}
		if queued.ID == "" || queued.Status == "" || queued.Result == "" {
			return Outcome{}, f.failed(Unsure, "its answer names no request")
		}
		ticket := Ticket{ID: queued.ID, Status: f.Rehost(queued.Status), Result: f.Rehost(queued.Result), Cancel: f.Rehost(queued.Cancel)}
		return Outcome{Ticket: ticket}, nil
	}, nil
}

// upload has the file expire, since anyone with its link can read it.
func (f fal) upload(ctx context.Context, file remote.Body) (link string, err error) {
	const aDay = `{"expiration_duration_seconds": 86400}`
	storage := f.Service
	storage.URL = f.uploadURL
	asking := remote.JSON(map[string]string{"content_type": file.Type, "file_name": "input." + path.Base(file.Type)})
	asking.Header = http.Header{"X-Fal-Object-Lifecycle": {aDay}}
	place, err := remote.DoJSON[struct {
		Upload string `json:"upload_url"`
		File   string `json:"file_url"`
	}](ctx, storage, http.MethodPost, storage.At("storage/upload/initiate?storage_type=fal-cdn-v3"), asking)
	if err != nil {
		return "", err
	}
	return place.File, storage.Upload(ctx, place.Upload, file)
}

const (
	falQueued    = "IN_QUEUE"
	falCompleted = "COMPLETED"
)

// falStatus is completed, with an error, for a request that failed.
type falStatus struct {
	Status   string `json:"status"`
	Position int    `json:"queue_position"`
	Error    string `json:"error"`
}

func (f fal) status(ctx context.Context, ticket Ticket) (falStatus, error) {
	return remote.DoJSON[falStatus](ctx, f.Service, http.MethodGet, ticket.Status, remote.Body{})
}

func (f fal) Poll(ctx context.Context, ticket Ticket) (Outcome, error) {
	status, err := f.status(ctx, ticket)
	switch {
	case err != nil:
		return Outcome{}, err
	case status.Status == falQueued:
		return Outcome{Stage: fmt.Sprintf("queued at %s behind %d", f.Name, status.Position)}, nil
	case status.Status != falCompleted:
		return Outcome{}, nil
	}
	result, err := remote.DoJSON[falResult](ctx, f.Service, http.MethodGet, ticket.Result, remote.Body{})
	if err != nil {
		return Outcome{}, f.classifyResultError(err, status)
	}
	file := cmp.Or(result.Video, cmp.Or(result.Images...), result.Image, result.Audio, result.AudioFile, result.AudioURL)
	if slices.Contains(result.Blanked, true) {
		return Outcome{}, f.refused(Billed, "its safety checker blacked the picture out")
	}
	if file.URL == "" {
		return Outcome{}, f.failed(Unsure, cmp.Or(status.Error, "its result has no image, video or audio"))
	}
	return outcomeOfLink(Link(file)), nil
}

// classifyResultError tells a model's error, which comes in the place of its result, from a fault in fetching that.
func (f fal) classifyResultError(err error, status falStatus) error {
	code, failed := remote.ErrorOf(err).Status, status.Error != ""
	switch {
	case code == http.StatusUnprocessableEntity && strings.Contains(err.Error(), "content_policy_violation"):
		return &Failure{Err: fault.New(fault.ContentRefused, "%v", err), Billing: Unsure}
	case code == http.StatusUnprocessableEntity, failed && code >= 400 && code < 500:
		return &Failure{Err: err, Billing: Unsure}
	case failed && code >= 500:
		return &Failure{Err: err, Billing: Unbilled}
	case code == http.StatusBadRequest, code == http.StatusInternalServerError:
		return &Failure{Err: err, Billing: Unsure, Doubtful: true}
	}
	return err
}

// falResult has the places where models put their file.
type falResult struct {
	Video     falFile   `json:"video"`
	Images    []falFile `json:"images"`
	Image     falFile   `json:"image"`
	Audio     falFile   `json:"audio"`
	AudioFile falFile   `json:"audio_file"`
	AudioURL  falFile   `json:"audio_url"`
	Blanked   []bool    `json:"has_nsfw_concepts"`
}

// falFile is an object, or just its link.
type falFile struct {
	URL  string `json:"url"`
	Size int64  `json:"file_size"`
}

func (f *falFile) UnmarshalJSON(text []byte) error {
	type object falFile
	if json.Unmarshal(text, &f.URL) != nil {
		json.Unmarshal(text, (*object)(f)) // a field of another shape is not the file, and must not hide the one that is
	}
	return nil
}

// outcomeOfLink also takes a link that is the file itself.
func outcomeOfLink(link Link) Outcome {
	if head, encoded, _ := strings.Cut(link.URL, ";base64,"); strings.HasPrefix(head, "data:") {
		if file, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			return Outcome{File: file}
		}
	}
	return Outcome{Link: link}
}

// Cancel is sure of itself only if the request was in the queue, and has not run since.
func (f fal) Cancel(ctx context.Context, ticket Ticket) (bool, error) {
	before, err := f.status(ctx, ticket)
	if err != nil || before.Status == falCompleted {
		return false, err
	}
	answer, err := remote.DoJSON[falStatus](ctx, f.Service, http.MethodPut, ticket.Cancel, remote.Body{})
	switch {
	case remote.ErrorOf(err).Status == http.StatusBadRequest: // it has just finished
		return false, nil
	case err != nil || before.Status != falQueued:
		return false, err
	case answer.Status == "OK":
		return true, nil
	}
	after, err := f.status(ctx, ticket)
	return remote.ErrorOf(err).Status == http.StatusNotFound || after.Status == falCompleted && after.Error != "", nil
}
