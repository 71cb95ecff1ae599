package transcripts

import (
	"cmp"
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

func NewPlan(c edit.Call, open *film.Project, of RecognitionArg, language string) (h Plan, err error) {
	var unknown error
	h.open, h.view = open, c.ViewOf(open, open.Snapshot())
	h.asset, err = speechAsset(h.view, of.ClipID, of.AssetID)
	h.language, unknown = speech.ParseLanguage(language)
	return h, cmp.Or(err, unknown)
}

func PricePlan(ctx context.Context, c edit.Call, h *Plan, recogniser string) (err error) {
	h.Rate = generation.Price{Dollars: new(money.Amount), Per: generation.PerMinute}
	if h.Recogniser, err = recognise.Choose(ctx, c.Home, recogniser); err != nil {
		return err
	} else if hosted, ok := h.Recogniser.(recognise.Hosted); ok {
		if *h.Rate.Dollars, err = hosted.Rate(); err != nil {
			return err
		}
	}
	if h.Source, err = c.Source(ctx, h.view, h.asset); err != nil {
		return err
	}
	h.Price = h.Rate.Of(generation.Request{Length: edit.Seconds(h.Source.Media.Duration)})
	h.Request = cache.KeyOf(h.open.Identity, h.asset.ID, h.Source.ID, h.Recogniser.Info(), h.language)
	return nil
}

var transcribeJob = jobs.Kind{Name: "transcribe", OneAtATime: true}

// Transcribe starts finding the words in a whole file. One that has a transcript keeps it, unless it is to be replaced.
func Transcribe(ctx context.Context, c edit.Call, t TranscribeArgs) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	call := cache.KeyOf(open.Identity, t)
	if status, bought, err := c.FindBought(t.QuoteID, call); bought || err != nil {
		return status, err
	} else if err := open.AcquireLease(ctx); err != nil {
		return jobs.Status{}, err
	}
	h, err := NewPlan(c, open, t.RecognitionArg, t.Language)
	if err != nil {
		return jobs.Status{}, err
	}
	label := "Transcribe " + h.asset.Name
	existing, has := h.view.Captions.TranscriptOf(h.asset.ID)
	work := func(context.Context, func(jobs.Progress)) (Transcription, error) {
		kept := edit.Report{Changes: session.Changes{Revision: h.view.Revision, Unchanged: true}}
		kept.Note("It has a transcript already; set replace to make another.")
		return Transcription{Report: kept, TranscriptSummary: edit.SummarizeTranscript(existing, h.view.Captions.LinesOf(h.asset.ID))}, nil
	}
	if !has || t.Replace {
		if err := PricePlan(ctx, c, &h, t.Recogniser); err != nil {
			return jobs.Status{}, err
		} else if err := h.Accept(t.QuoteID); err != nil {
			return jobs.Status{}, err
		} else if h.Price > 0 {
			return orderPlan(c, h, t, label, call)
		}
		work = func(ctx context.Context, report func(jobs.Progress)) (Transcription, error) {
			return runPlan(ctx, c, h, t, report)
		}
	}
	return session.Started(jobs.Start(c.Jobs, transcribeJob, label, work))
}

func runPlan(ctx context.Context, c edit.Call, h Plan, t TranscribeArgs, report func(jobs.Progress)) (result Transcription, err error) {
	progress := func(fraction float64) { report(jobs.Progress{Fraction: fraction, Stage: "transcribing"}) }
	heard, err := recognise.Transcribe(ctx, analysis.Run{Cache: c.Cache, Progress: progress}, h.Source, h.Recogniser, h.language)
	if err != nil {
		return result, err
	}
	nameSpeaker(heard.Lines, t.Speaker)
	transcript := captions.Transcript{Asset: h.asset.ID, Language: heard.Language, Source: h.Recogniser.Info().Name, Caveat: h.Recogniser.Info().Caveat}
	result.TranscriptSummary = edit.SummarizeTranscript(transcript, heard.Lines)
	result.Report, err = c.Deliver(ctx, h.open, &Output{Transcribed: &pendingTranscript{transcript, heard.Lines, t.Replace}})
	result.Added, result.Changed, result.Removed, result.NotListed = nil, nil, nil, 0 // the summary says it, and script_get has the lines
	return result, err
}

// orderPlan holds the price, and charges for the parts that are sent. One that is stopped does not go on by itself,
// since a part may have been on its way; the parts that were heard are in the cache for the next quote.
func orderPlan(c edit.Call, h Plan, t TranscribeArgs, label string, call cache.Key) (jobs.Status, error) {
	hosted := h.Recogniser.(recognise.Hosted) // only those have a price
	if err := hosted.Service().Ready(); err != nil {
		return jobs.Status{}, err
	}
	placed := order.Order{Kind: transcribeJob.Name, Label: label, Quote: t.QuoteID, Offer: h.Offer, For: c.Destination(h.open, "")}
	return c.PlaceOrder(placed, hosted.Name, call, func(ctx context.Context, claim *order.Claim, report func(jobs.Progress)) error {
		meter := &order.Meter{Claim: claim, PerMinute: *h.Rate.Dollars, RetryPause: c.RetryPause}
		hosted.Meter = meter.Send
		h.Recogniser = hosted
		wanted, stop := claim.UntilCancelled(ctx)
		defer stop()
		result, err := runPlan(wanted, c, h, t, report)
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
	session.Envelope
	Transcribed *pendingTranscript `json:"transcribed,omitempty"`
}

func (o *Output) Apply(e *edit.Edit) error {
	if o.Transcribed == nil {
		return nil
	}
	return attach(e, *o.Transcribed)
}

// attach overwrites no correction: a transcript that came meanwhile stays, unless it was to be replaced.
func attach(e *edit.Edit, t pendingTranscript) error {
	if _, has := e.Captions.TranscriptOf(t.Asset); has && !t.Replace {
		return nil
	} else if _, err := e.Assets.Find(t.Asset); err != nil {
		return err
	}
	return e.Captions.Attach(t.Transcript, t.Lines)
}
