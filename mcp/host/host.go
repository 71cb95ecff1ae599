package host

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/profile"
)

// callTimeout ends a call that a tool has failed to keep within 45 s, before clients give up at 60.
const callTimeout = 50 * time.Second

// Host runs calls to a set of tools.
type Host struct {
	App      app.App
	Activity *Activity
	Prompts  []Prompt
	// SignedIn, if set, returns the person's name, or the refusal that agents get while nobody is signed in.
	SignedIn func() (name string, err error)

	tools        map[string]Tool
	instructions string
	log          zerolog.Logger
	// afterChange is called after each call that is not a read, before its answer is sent.
	afterChange func()
	// personal means that only the person can reach it.
	personal bool
	// queue holds the calls that draw, or that start a program. All others pass it.
	queue *process.Queue
}

// New returns a host for some tools.
func New(a app.App, tools []Tool, instructions string, log zerolog.Logger) *Host {
	h := &Host{App: a, Activity: newActivity(), tools: map[string]Tool{}, instructions: instructions, log: log, afterChange: func() {}}
	h.queue = process.NewQueue()
	h.add(tools)
	return h
}

// ForPerson returns a host that has the person's own tools too, and shares this one's record of activity.
func (h *Host) ForPerson(tools []Tool) *Host {
	wider := *h
	wider.tools, wider.personal = maps.Clone(h.tools), true
	wider.add(tools)
	return &wider
}

func (h *Host) add(tools []Tool) {
	for _, tool := range tools {
		if _, taken := h.tools[tool.Name]; taken {
			panic("host: two tools are called " + tool.Name)
		}
		h.tools[tool.Name] = tool
	}
}

// Find returns the tool with a name.
func (h *Host) Find(name string) (Tool, error) {
	tool, ok := h.tools[name]
	if !ok {
		return tool, fault.Unknown("tool", name, slices.Values(slices.Sorted(maps.Keys(h.tools))))
	}
	return tool, nil
}

// Invoke calls a tool. Whatever goes wrong, even a panic, becomes a result that says so. onProgress may be nil.
func (h *Host) Invoke(
	ctx context.Context, caller engineclient.Caller, name string, arguments json.RawMessage, onProgress engineclient.ProgressFunc,
) *mcp.CallToolResult {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	caller.Name = clientName(caller)
	if onProgress == nil {
		onProgress = func(float64, string) {}
	}
	finish := func(error) {}
	if !h.personal || caller.Name != engineclient.Monitor { // which calls several times a second, though for few pictures at once
		ctx = h.queue.Join(ctx)
		finish = h.Activity.begin(caller.Name, name)
	}
	var result *mcp.CallToolResult
	err := fault.Catch(func() (err error) {
		result, err = h.answer(ctx, Call{Caller: caller, Tool: name, Progress: onProgress, Host: h}, arguments)
		return err
	})
	if stack := fault.StackOf(err); stack != nil {
		h.log.Error().Str("tool", name).Bytes("stack", stack).Err(err).Send()
	}
	finish(err)
	if err != nil {
		failure := fault.From(h.App.Remedies.Explain(err))
		failure.Message += h.MissingToolsNote(failure.Message, caller.Tools)
		return engineclient.Refuse(failure)
	}
	return result
}

// clientName is fit to keep in the history and to print.
func clientName(caller engineclient.Caller) string {
	words := strings.FieldsFunc(caller.Name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return fmt.Sprintf("%.80s", cmp.Or(strings.Join(words, " "), "an MCP client"))
}

func (h *Host) answer(ctx context.Context, call Call, raw json.RawMessage) (result *mcp.CallToolResult, err error) {
	tool, err := h.Find(call.Tool)
	if err != nil {
		return nil, err
	}
	if !call.Caller.Tools.Includes(tool.Area, tool.Profile) {
		return nil, fault.New(fault.NotFound, "%s cannot be called from this client.", tool.Name)
	}
	if call.Who, err = h.admit(tool, call.Caller); err != nil {
		return nil, err
	}
	arguments, err := argumentReader{call.Caller.Dir}.arguments(tool.Input, raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", tool.Name, err)
	}
	if raw, err = json.Marshal(arguments); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if tool.Output == nil {
		done, err := waitForRenderSlot(ctx)
		if err != nil {
			return nil, err
		}
		defer done()
	}
	if tool.Kind != Read {
		defer h.afterChange()
		if !h.personal {
			h.Activity.agentActs()
		}
	}
	call.Label = label(tool, arguments)
	// A person's reads are held to their project too, or the page could show one project's history under another's name.
	if (tool.Kind != Read || h.personal) && tool.Flags&NamesProject == 0 {
		call.Expected = call.Caller.Project
	}
	var subject string
	call.Saw = func(project string) { subject = project }
	answer, err := tool.run(ctx, call, raw)
	if err != nil {
		return nil, err
	}
	result, err = reply(answer)
	if err == nil && subject != "" && (call.Caller.Project == "" || tool.Flags&NamesProject != 0) {
		engineclient.SetProject(result, subject)
	}
	return result, err
}

// admit is the sign-in gate. It returns the name that goes on the caller's changes. A person's own commands always pass.
func (h *Host) admit(tool Tool, caller engineclient.Caller) (who string, err error) {
	if h.SignedIn == nil || tool.Flags&Ungated != 0 {
		return caller.Name, nil
	}
	person, err := h.SignedIn()
	if h.personal {
		return cmp.Or(person, caller.Name), nil
	}
	return caller.Name, err
}

// waitForRenderSlot gives up while there is still time to draw, so that a call is either answered or told why not.
func waitForRenderSlot(ctx context.Context) (done func(), err error) {
	const maxWait = 40 * time.Second
	waiting, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	done, err = process.AcquireCore(waiting)
	if err != nil && ctx.Err() == nil {
		err = fault.New(fault.Timeout, "this look waited %s behind others, of which %d are drawn at a time; "+
			"ask for fewer at once, or for a sheet", maxWait, process.Cores())
	}
	return done, err
}

func label(tool Tool, arguments map[string]any) string {
	const maxNamed = 3
	var ids []string
	for _, field := range tool.Input.fields {
		switch value := arguments[field].(type) {
		case string:
			if strings.HasSuffix(field, "_id") && value != "" {
				ids = append(ids, value)
			}
		case []any:
			for _, item := range value {
				if strings.HasSuffix(field, "_ids") {
					ids = append(ids, fmt.Sprint(item))
				}
			}
		}
	}
	if len(ids) == 0 {
		return tool.Title
	}
	return fmt.Sprintf("%s (%s)", tool.Title, fault.List(ids, maxNamed, strings.TrimSpace))
}

var word = regexp.MustCompile(`[a-z]+(_[a-z]+)*`)

// MissingToolsNote returns a sentence to add to a text that names tools outside a selection, or "" if it names none.
func (h *Host) MissingToolsNote(text string, selection profile.Selection) string {
	var absent []string
	for _, name := range word.FindAllString(text, -1) {
		if tool, ok := h.tools[name]; ok && !selection.Includes(tool.Area, tool.Profile) && !slices.Contains(absent, name) {
			absent = append(absent, name)
		}
	}
	if len(absent) == 0 {
		return ""
	}
	return fmt.Sprintf("\nNot in this client's tool list (--tools %s): %s. A person can widen the list, or run them with `%s call`.",
		selection, strings.Join(absent, ", "), h.App.Program)
}
