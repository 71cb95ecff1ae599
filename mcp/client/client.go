// Package client uses an app through its tools, as an agent's client does.
// The command line, the demo, the benchmarks and the tests share it.
package client

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/engine/jobs"
	"caskfilm/mcp/engineclient"
)

// Args are a tool's arguments.
type Args map[string]any

// Caller calls tools.
type Caller func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error)

// ForSession calls tools through an MCP session.
func ForSession(session *mcp.ClientSession) Caller {
	return func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
		return session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	}
}

// Result calls a tool and returns all that it sent.
func (call Caller) Result(ctx context.Context, tool string, args Args) (*mcp.CallToolResult, error) {
	encoded, err := json.Marshal(args)
	if err != nil {
		return nil, err
	}
	return call(ctx, tool, encoded)
}

// Ask calls a tool and reads its answer. A refusal is returned as an error with its code.
func Ask[Answer any](ctx context.Context, call Caller, tool string, args Args) (answer Answer, err error) {
	result, err := call.Result(ctx, tool, args)
	if err != nil {
		return answer, err
	}
	text, err := engineclient.Answer(result)
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(text, &answer)
	return answer, err
}

// Look calls a tool that answers with a picture, and returns the image file.
func Look(ctx context.Context, call Caller, tool string, args Args) ([]byte, error) {
	result, err := call.Result(ctx, tool, args)
	if err != nil {
		return nil, err
	}
	if _, err := engineclient.Answer(result); err != nil {
		return nil, err
	}
	picture, ok := result.Content[0].(*mcp.ImageContent)
	if !ok {
		return nil, errors.New(tool + " sent no picture")
	}
	return picture.Data, nil
}

// Run calls a tool that starts a job, waits for it to end, and reads its result.
func Run[Result any](ctx context.Context, call Caller, tool string, args Args) (result Result, err error) {
	status, err := Ask[jobs.Status](ctx, call, tool, args)
	if err != nil {
		return result, err
	}
	return Await[Result](ctx, call, status.ID, 45, func(jobs.Status) {})
}

// Await waits for a job to end and reads its result. Meanwhile it passes the job's status to watch every so many seconds.
func Await[Result any](ctx context.Context, call Caller, job jobs.ID, seconds float64, watch func(jobs.Status)) (result Result, err error) {
	for {
		status, err := Ask[jobs.Status](ctx, call, "job_status", Args{"job_id": job, "wait_seconds": seconds})
		switch {
		case err != nil:
			return result, err
		case status.State == jobs.Done:
			err = json.Unmarshal(status.Result, &result)
			return result, err
		case status.State == jobs.Failed:
			return result, status.Error
		case status.State == jobs.Cancelled:
			return result, errors.New("the job was cancelled")
		case ctx.Err() != nil:
			return result, ctx.Err()
		}
		watch(status)
	}
}
