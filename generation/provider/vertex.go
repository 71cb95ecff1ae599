package provider

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"google.golang.org/genai"

	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/release"
	"caskfilm/internal/remote"
)

var vertexAPI = api{
	generation.Protocol{
		Kinds: []generation.Kind{generation.Video},
		Roles: []generation.Role{generation.Reference, generation.FirstFrame, generation.LastFrame},
	},
	func(h hosted) Provider { return vertex{newGoogle(h)} },
}

// vertex makes video with Veo on Google Cloud; the Gemini API no longer has it. Work that has begun cannot be cancelled.
// A model's fields and params go into its parameters.
type vertex struct{ google }

const projectVariable = "GOOGLE_CLOUD_PROJECT"

func (v vertex) project() string {
	project, _ := v.Keys.Get(projectVariable) // Ready refuses without one
	return project
}

func (v vertex) Ready(ctx context.Context) error {
	if err := v.google.Ready(ctx); err != nil || v.project() != "" {
		return err
	}
	return fault.New(fault.Denied, "%s needs the id of the key's project: `%s keys set %s`", v.Name, release.Program, projectVariable)
}

var vertexRegion = regexp.MustCompile(`//([a-z0-9-]+)-aiplatform\.`)

func (v vertex) client(ctx context.Context) (*genai.Client, error) {
	region := "global"
	if found := vertexRegion.FindStringSubmatch(v.URL); found != nil {
		region = found[1]
	}
	return v.google.client(ctx, genai.ClientConfig{
		Backend: genai.BackendVertexAI, Project: v.project(), Location: region, HTTPOptions: genai.HTTPOptions{APIVersion: "v1"},
	})
}

func (v vertex) Prepare(ctx context.Context, task generation.Task, files []remote.Body) (Submit, error) {
	client, err := v.client(ctx)
	if err != nil {
		return nil, err
	}
	r, parameters := task.Request, task.Settings().With(task.Fields(nil))
	if r.Length > 0 {
		parameters["durationSeconds"] = r.Length
	}
	source := &genai.GenerateVideosSource{Prompt: r.Prompt}
	config := &genai.GenerateVideosConfig{
		NumberOfVideos: 1, AspectRatio: string(r.Aspect), Seed: seed32(r),
		HTTPOptions: &genai.HTTPOptions{ExtraBody: map[string]any{"parameters": map[string]any(parameters)}},
	}
	for i, file := range files {
		picture := &genai.Image{ImageBytes: file.Data, MIMEType: file.Type}
		switch r.Inputs[i].Role {
		case generation.FirstFrame:
			source.Image = picture
		case generation.LastFrame:
			config.LastFrame = picture
		default:
			reference := &genai.VideoGenerationReferenceImage{Image: picture, ReferenceType: genai.VideoGenerationReferenceTypeAsset}
			config.ReferenceImages = append(config.ReferenceImages, reference)
		}
	}
	return func(ctx context.Context) (Outcome, error) {
		operation, err := client.Models.GenerateVideosFromSource(ctx, task.Endpoint(), source, config)
		if err != nil {
			return Outcome{}, unbilledOnServerError(v.unwrap(err))
		}
		if !strings.Contains(operation.Name, "/operations/") {
			return Outcome{}, v.failed(Unsure, "its answer names no operation")
		}
		return Outcome{Ticket: Ticket{ID: operation.Name}}, nil
	}, nil
}

// Poll gets the video inside the answer, since no bucket was named for it.
func (v vertex) Poll(ctx context.Context, ticket Ticket) (Outcome, error) {
	client, err := v.client(ctx)
	if err != nil {
		return Outcome{}, err
	}
	operation, err := client.Operations.GetVideosOperation(ctx, &genai.GenerateVideosOperation{Name: ticket.ID}, nil)
	if err != nil {
		return Outcome{}, v.unwrap(err)
	}
	if !operation.Done {
		return Outcome{}, nil
	}
	if operation.Error != nil {
		said := fmt.Sprint(operation.Error["message"])
		if strings.Contains(said, "Support code") { // which names a safety category
			return Outcome{}, v.refused(Unbilled, said)
		}
		return Outcome{}, v.failed(Unbilled, said)
	}
	answer := cmp.Or(operation.Response, &genai.GenerateVideosResponse{})
	for _, made := range answer.GeneratedVideos {
		if made != nil && made.Video != nil && len(made.Video.VideoBytes) > 0 {
			return Outcome{File: made.Video.VideoBytes}, nil
		}
	}
	if answer.RAIMediaFilteredCount > 0 {
		return Outcome{}, v.refused(Unbilled, strings.Join(answer.RAIMediaFilteredReasons, " "))
	}
	return Outcome{}, v.failed(Unsure, "its result has no video")
}
