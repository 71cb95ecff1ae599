package common

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
	"caskfilm/mcp/profile"
)

// Compact returns the common tools for an app that keeps its list short, and so has no cut profile.
// In it, history_list does the work of history_diff too, and job_status that of job_list.
func Compact[S project.State[S], Report any](b Binding[S], describe func(session.Change[S]) Report) []host.Tool {
	full := slices.Concat(Projects(b), History(b, describe), Checkpoints(b, describe), Jobs(b))
	pick := func(name string, smallest profile.Profile) host.Tool {
		tool := full[slices.IndexFunc(full, func(t host.Tool) bool { return t.Name == name })]
		tool.Profile = smallest
		return tool
	}
	return []host.Tool{
		pick("project_list", profile.Core),
		listHistorySince(b, describe),
		pick("history_undo", profile.Core),
		pick("history_redo", profile.All),
		pick("checkpoint_list", profile.All),
		pick("checkpoint_create", profile.All),
		pick("checkpoint_restore", profile.All),
		awaitOrListJobs(b),
		pick("job_cancel", profile.All),
	}
}

// ForAgentPane returns the tools that the monitor needs and [Compact] leaves out.
func ForAgentPane[S project.State[S]](b Binding[S]) []host.Tool {
	return slices.DeleteFunc(slices.Concat(Projects(b), Jobs(b)), func(t host.Tool) bool {
		return t.Name != "meta_activity" && t.Name != "job_list"
	})
}

type historySinceArgs struct {
	Since string `json:"since,omitempty" max:"40" doc:"A revision's number, or a checkpoint's id."`
	session.Page
}

// parseSince returns the revision or the checkpoint that the arguments name.
func (in historySinceArgs) parseSince() (*store.Revision, id.Checkpoint, error) {
	if strings.HasPrefix(in.Since, id.Checkpoint("").Kind()) {
		return nil, id.Checkpoint(in.Since), nil
	}
	number, err := strconv.ParseInt(in.Since, 10, 64)
	if err != nil {
		return nil, "", fault.Invalid("since is %q; give a revision's number, or an id from checkpoint_list", in.Since)
	}
	return new(store.Revision(number)), "", nil
}

func listHistorySince[S project.State[S], Report any](b Binding[S], describe func(session.Change[S]) Report) host.Tool {
	type answer struct {
		session.HistoryPage
		Since   *store.Revision `json:"since_revision,omitempty"`
		Changes *Report         `json:"changes,omitempty"`
	}
	return Declare(b, host.Spec{
		Name: "history_list", Title: "List the changes", Kind: host.Read, Area: app.History, Profile: profile.All,
		Description: "The undo history, newest first: each change's label, tool, who made it and when. Those marked `undone` can be redone. " +
			"With `since`, it lists only later ones, and `changes` says what was added, changed and removed between then and now.",
	}, func(ctx context.Context, c session.Call[S], in historySinceArgs) (answer, error) {
		page, err := c.ListHistory(in.Page)
		if err != nil || in.Since == "" {
			return answer{HistoryPage: page}, err
		}
		revision, checkpoint, err := in.parseSince()
		if err != nil {
			return answer{}, err
		}
		change, err := c.Since(ctx, revision, checkpoint)
		if err != nil {
			return answer{}, err
		}
		from := project.BaseOf(change.Before).Revision
		if earlier := slices.IndexFunc(page.Entries, func(e store.Entry) bool { return e.Revision <= from }); earlier >= 0 {
			page.Entries, page.NextOffset = page.Entries[:earlier], 0
		}
		return answer{HistoryPage: page, Since: &from, Changes: new(describe(change))}, nil
	})
}

type jobOrListArgs struct {
	ID jobs.ID `json:"job_id,omitempty"`
	waitArg
	session.Page
}

type jobOrList struct {
	*jobs.Status
	*session.JobList
}

func awaitOrListJobs[S project.State[S]](b Binding[S]) host.Tool {
	return Declare(b, host.Spec{
		Name: "job_status", Title: "Check on a job", Kind: host.Read, Area: app.History, Profile: profile.Core,
		Description: jobStatusDescription + " With no `job_id`, it lists the `jobs`, newest first.",
	}, func(ctx context.Context, c session.Call[S], in jobOrListArgs) (jobOrList, error) {
		if in.ID == "" {
			list, err := c.ListJobs(in.Page)
			return jobOrList{JobList: &list}, err
		}
		status, err := c.AwaitJob(ctx, in.ID, in.Wait)
		return jobOrList{Status: &status}, err
	})
}
