package imports

import (
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// AssetsArg names one asset or several.
type AssetsArg struct {
	AssetID  id.Asset   `json:"asset_id,omitempty"`
	AssetIDs []id.Asset `json:"asset_ids,omitempty" doc:"Several instead of one."`
}

// All returns the ids. There must be one.
func (s AssetsArg) All() ([]id.Asset, error) {
	names := s.AssetIDs
	if s.AssetID != "" {
		names = append([]id.Asset{s.AssetID}, names...)
	}
	if len(names) == 0 {
		return nil, fault.Invalid("give asset_id or asset_ids; library_list shows the ids")
	}
	return names, nil
}

// SourceRangeArg is a stretch of a file that defaults to all of it.
type SourceRangeArg struct {
	In  *mediatime.Seconds `json:"in,omitempty" doc:"Source seconds. Default: the whole file."`
	Out *mediatime.Seconds `json:"out,omitempty"`
}

// Of returns the range, which must lie within an asset.
func (r SourceRangeArg) Of(asset library.Asset) (mediatime.Range, error) {
	const rounding = mediatime.Millisecond
	all := mediatime.Span(0, asset.Media.Duration)
	span := mediatime.Range{Start: r.In.Or(0), End: r.Out.Or(all.End)}
	if r != (SourceRangeArg{}) && (span.Start < 0 || span.End > all.End+rounding || span.Intersect(all).Empty()) {
		return span, fault.New(fault.OutOfRange, "in must be before out, and both within %s, which is all of %s", all, asset.ID)
	}
	return span.Intersect(all), nil
}
