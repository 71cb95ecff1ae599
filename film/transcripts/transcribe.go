package transcripts

import (
	"context"
	"encoding/json"

	"caskfilm/captions"
	"caskfilm/captions/recognise"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/money"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/speech"
)

// RecognitionArg says what to transcribe, and by whom.
type RecognitionArg struct {
	ClipID     id.Clip  `json:"clip_id,omitempty"`
	AssetID    id.Asset `json:"asset_id,omitempty"`
	Recogniser string   `json:"recogniser,omitempty" doc:"Default: the best on this machine. A hosted one is sent the sound."`
}

// TranscribeArgs is a call to transcribe.
type TranscribeArgs struct {
	RecognitionArg
	Language string `json:"language,omitempty" doc:"Like en. Default: detected."`
	Speaker  string `json:"speaker,omitempty" max:"60" doc:"Whose microphone this is."`
	Replace  bool   `json:"replace,omitempty" doc:"Drop an earlier transcript, with its corrections."`
	session.QuoteArg
}

// pendingTranscript is a job's words, on their way into a project.
type pendingTranscript struct {
	captions.Transcript
	Lines   []captions.Line `json:"lines"`
	Replace bool            `json:"replace,omitempty"`
}

// Transcription is the result of transcribing.
type Transcription struct {
	edit.Report
	edit.TranscriptSummary
	Cost money.Amount `json:"cost,omitempty"`
}

// Plan is a transcription that has been worked out and priced.
type Plan struct {
	generation.Offer
	open       *film.Project
	view       edit.View
	asset      library.Asset
	Source     *decode.Source
	language   speech.Language
	Recogniser recognise.Recogniser
	// Rate is by the minute. The price is for all of the file, though only the parts that are sent are charged.
	Rate generation.Price
}

// NewPlan finds what is to be transcribed. [PricePlan] does the rest, which is slower.
func NewPlan(c edit.Call, open *film.Project, of RecognitionArg, language string) (plan Plan, err error) {
	plan = Plan{open: open, view: c.ViewOf(open, open.Snapshot())}
	if plan.asset, err = speechAsset(plan.view, of.ClipID, of.AssetID); err != nil {
		return plan, err
	}
	plan.language, err = speech.ParseLanguage(language)
	return plan, err
}

// PricePlan chooses the plan's recogniser, probes its file, and sets its offer.
func PricePlan(ctx context.Context, c edit.Call, plan *Plan, recogniser string) (err error) {
	plan.Rate = generation.Price{Dollars: new(money.Amount), Per: generation.PerMinute}
	if plan.Recogniser, err = recognise.Choose(ctx, c.Home, recogniser); err != nil {
		return err
	}
	if hosted, ok := plan.Recogniser.(recognise.Hosted); ok {
		if *plan.Rate.Dollars, err = hosted.Rate(); err != nil {
			return err
		}
	}
	if plan.Source, err = c.Source(ctx, plan.view, plan.asset); err != nil {
		return err
	}
	plan.Price = plan.Rate.Of(generation.Request{Length: edit.Seconds(plan.Source.Media.Duration)})
	plan.Request = cache.KeyOf(plan.open.Identity, plan.asset.ID, plan.Source.ID, plan.Recogniser.Info(), plan.language)
	return nil
}

var transcribeJob = jobs.Kind{Name: "transcribe", OneAtATime: true}

// Transcribe starts finding the words in a whole file. One that has a transcript keeps it, unless it is to be replaced.
func Transcribe(ctx context.Context, c edit.Call, args TranscribeArgs) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	call := cache.KeyOf(open.Identity, args)
	if status, bought, err := c.FindBought(args.QuoteID, call); bought || err != nil {
		return status, err
	}
	if err := open.AcquireLease(ctx); err != nil {
		return jobs.Status{}, err
	}
	plan, err := NewPlan(c, open, args.RecognitionArg, args.Language)
	if err != nil {
		return jobs.Status{}, err
	}
	label := "Transcribe " + plan.asset.Name
	if existing, has := plan.view.Captions.TranscriptOf(plan.asset.ID); has && !args.Replace {
		keep := func(context.Context, func(jobs.Progress)) (Transcription, error) {
			kept := edit.Report{Changes: session.Changes{Revision: plan.view.Revision, Unchanged: true}}
			kept.Note("It has a transcript already; set replace to make another.")
			summary := edit.SummarizeTranscript(existing, plan.view.Captions.LinesOf(plan.asset.ID))
			return Transcription{Report: kept, TranscriptSummary: summary}, nil
		}
		return session.Started(jobs.Start(c.Jobs, transcribeJob, label, keep))
	}
	if err := PricePlan(ctx, c, &plan, args.Recogniser); err != nil {
		return jobs.Status{}, err
	}
	if err := plan.Accept(args.QuoteID); err != nil {
		return jobs.Status{}, err
	}
	if plan.Price > 0 {
		return orderPlan(c, plan, args, label, call)
	}
	work := func(ctx context.Context, report func(jobs.Progress)) (Transcription, error) {
		return runPlan(ctx, c, plan, args, report)
	}
	return session.Started(jobs.Start(c.Jobs, transcribeJob, label, work))
}

func runPlan(ctx context.Context, c edit.Call, plan Plan, args TranscribeArgs, report func(jobs.Progress)) (Transcription, error) {
	progress := func(fraction float64) { report(jobs.Progress{Fraction: fraction, Stage: "transcribing"}) }
	heard, err := recognise.Transcribe(ctx, analysis.Run{Cache: c.Cache, Progress: progress}, plan.Source, plan.Recogniser, plan.language)
	if err != nil {
		return Transcription{}, err
	}
	nameSpeaker(heard.Lines, args.Speaker)
	info := plan.Recogniser.Info()
	transcript := captions.Transcript{Asset: plan.asset.ID, Language: heard.Language, Source: info.Name, Caveat: info.Caveat}
	result := Transcription{TranscriptSummary: edit.SummarizeTranscript(transcript, heard.Lines)}
	pending := pendingTranscript{Transcript: transcript, Lines: heard.Lines, Replace: args.Replace}
	result.Report, err = c.Deliver(ctx, plan.open, &Output{Transcribed: &pending})
	result.Added, result.Changed, result.Removed, result.NotListed = nil, nil, nil, 0 // the summary says it, and script_get has the lines
	return result, err
}

// orderPlan holds the price, and charges for the parts that are sent. One that is stopped does not go on by itself,
// since a part may have been on its way; the parts that were heard are in the cache for the next quote.
func orderPlan(c edit.Call, plan Plan, args TranscribeArgs, label string, call cache.Key) (jobs.Status, error) {
	hosted := plan.Recogniser.(recognise.Hosted) // only those have a price
	if err := hosted.Service().Ready(); err != nil {
		return jobs.Status{}, err
	}
	placed := order.Order{Kind: transcribeJob.Name, Label: label, Quote: args.QuoteID, Offer: plan.Offer, For: c.Destination(plan.open, "")}
	return c.PlaceOrder(placed, hosted.Name, call, func(ctx context.Context, claim *order.Claim, report func(jobs.Progress)) error {
		meter := &order.Meter{Claim: claim, PerMinute: *plan.Rate.Dollars, RetryPause: c.RetryPause}
		hosted.Meter = meter.Send
		plan.Recogniser = hosted
		untilCancelled, stop := claim.UntilCancelled(ctx)
		defer stop()
		result, err := runPlan(untilCancelled, c, plan, args, report)
		if err != nil && ctx.Err() != nil {
			err = fault.New(fault.NoEngine, "its engine stopped")
		}
		if err != nil {
			return meter.Fail(err)
		}
		result.Cost = claim.Owed
		encoded, _ := json.Marshal(result) // it is plain data
		return meter.Succeed(encoded)
	})
}

// Output is the words that a job has found.
type Output struct {
	Transcribed *pendingTranscript `json:"transcribed,omitempty"`
}

// Apply overwrites no correction: a transcript that came meanwhile stays, unless it was to be replaced.
func (o *Output) Apply(e *edit.Edit) error {
	pending := o.Transcribed
	if pending == nil {
		return nil
	}
	if _, has := e.Captions.TranscriptOf(pending.Asset); has && !pending.Replace {
		return nil
	}
	if _, err := e.Assets.Find(pending.Asset); err != nil {
		return err
	}
	return e.Captions.Attach(pending.Transcript, pending.Lines)
}
