package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/genai"

	"caskfilm/generation"
	"caskfilm/internal/remote"
)

var geminiAPI = api{
	generation.Protocol{Kinds: []generation.Kind{generation.Image}, Roles: []generation.Role{generation.Reference}},
	func(h hosted) Provider { return gemini{newGoogle(h)} },
}

// gemini makes stills through the Gemini API. A model's fields and params go into its imageConfig.
type gemini struct{ google }

func (g gemini) Prepare(ctx context.Context, task generation.Task, files []remote.Body) (Submit, error) {
	client, err := g.client(ctx, genai.ClientConfig{Backend: genai.BackendGeminiAPI, HTTPOptions: genai.HTTPOptions{APIVersion: "v1beta"}})
	if err != nil {
		return nil, err
	}
	parts := []*genai.Part{genai.NewPartFromText(task.Request.Prompt)}
	for _, file := range files {
		parts = append(parts, genai.NewPartFromBytes(file.Data, file.Type))
	}
	more := map[string]any{"generationConfig": map[string]any{"imageConfig": map[string]any(task.Settings().With(task.Fields(nil)))}}
	return func(ctx context.Context) (Outcome, error) {
		contents := []*genai.Content{genai.NewContentFromParts(parts, genai.RoleUser)}
		answer, err := client.Models.GenerateContent(ctx, task.Endpoint(), contents, &genai.GenerateContentConfig{
			ResponseModalities:    []string{"IMAGE"},
			ImageConfig:           &genai.ImageConfig{AspectRatio: string(task.Request.Aspect)},
			Seed:                  seed32(task.Request),
			HTTPOptions:           &genai.HTTPOptions{ExtraBody: more},
			AutomaticContinuation: new(false), // which would send more requests than were quoted
		})
		if err != nil {
			return Outcome{}, unbilledOnServerError(g.unwrap(err))
		}
		return g.imageOutcome(answer)
	}, nil
}

func seed32(r generation.Request) *int32 {
	if r.Seed == nil {
		return nil
	}
	return new(int32(*r.Seed))
}

var geminiRefusals = []genai.FinishReason{
	genai.FinishReasonSafety, genai.FinishReasonImageSafety, genai.FinishReasonProhibitedContent, genai.FinishReasonImageProhibitedContent,
	genai.FinishReasonBlocklist, genai.FinishReasonRecitation, genai.FinishReasonImageRecitation, genai.FinishReasonSPII,
}

// imageOutcome passes over the drafts that a model makes as it thinks. An answer without one is still billed for its tokens.
func (g gemini) imageOutcome(answer *genai.GenerateContentResponse) (outcome Outcome, err error) {
	if feedback := answer.PromptFeedback; feedback != nil && feedback.BlockReason != "" {
		return outcome, g.refused(Unsure, fmt.Sprint(feedback.BlockReason, " ", feedback.BlockReasonMessage))
	}
	if len(answer.Candidates) == 0 || answer.Candidates[0] == nil {
		return outcome, g.failed(Unsure, "its answer is empty")
	}
	candidate := answer.Candidates[0]
	said := []string{string(candidate.FinishReason), candidate.FinishMessage}
	if candidate.Content != nil {
		for _, part := range candidate.Content.Parts {
			if part == nil || part.Thought {
				continue
			}
			said = append(said, part.Text)
			if part.InlineData != nil {
				outcome.File = part.InlineData.Data
			}
		}
	}
	if len(outcome.File) > 0 {
		return outcome, nil
	}
	if slices.Contains(geminiRefusals, candidate.FinishReason) {
		return outcome, g.refused(Unsure, strings.Join(said, " "))
	}
	return outcome, g.failed(Unsure, strings.Join(said, " "))
}
