package assets

import (
	"cmp"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Detail is everything about a file.
type Detail struct {
	edit.Asset
	Path        string                 `json:"path"`
	Bytes       int64                  `json:"size_bytes"`
	Container   string                 `json:"container,omitempty"`
	Timecode    string                 `json:"start_timecode,omitempty"`
	Picture     *PictureDetail         `json:"picture,omitempty"`
	Sound       *SoundDetail           `json:"sound,omitempty"`
	Streams     []library.Stream       `json:"streams,omitempty"`
	Clips       int                    `json:"clips"`
	Families    []string               `json:"font_families,omitempty"`
	Points      int                    `json:"lut_points,omitempty"`
	Corrections library.Interpretation `json:"corrections,omitzero"`
	Provenance  Provenance             `json:"provenance,omitzero"`
	Warnings    []string               `json:"warnings,omitempty"`
}

// Provenance says where a file in the project's own folder came from.
type Provenance struct {
	CopiedFrom string        `json:"copied_from,omitempty"`
	Asset      id.Asset      `json:"frame_of_asset,omitempty"`
	Timeline   id.Timeline   `json:"frame_of_timeline,omitempty"`
	Shot       id.Shot       `json:"render_of_shot,omitempty"`
	Time       *edit.Seconds `json:"time,omitempty"`
}

// PictureDetail describes the picture stream in use.
type PictureDetail struct {
	Stream       int                 `json:"stream"`
	Codec        string              `json:"codec"`
	StoredWidth  int                 `json:"stored_width"`
	StoredHeight int                 `json:"stored_height"`
	Crop         library.Crop        `json:"crop,omitzero"`
	PixelAspect  library.PixelAspect `json:"pixel_aspect,omitzero"`
	Rotation     int                 `json:"rotation,omitempty"`
	Mirrored     bool                `json:"mirrored,omitempty"`
	Frames       int                 `json:"frames,omitempty"`
	VariableRate bool                `json:"variable_rate,omitempty"`
	Fields       library.FieldOrder  `json:"interlaced,omitempty"`
	PixelFormat  string              `json:"pixel_format"`
	Alpha        bool                `json:"alpha,omitempty"`
	Colour       library.Colour      `json:"colour"`
	Profile      string              `json:"converted_from_profile,omitempty"`
}

// SoundDetail describes the sound stream in use.
type SoundDetail struct {
	Stream     int    `json:"stream"`
	Codec      string `json:"codec"`
	SampleRate int    `json:"sample_rate"`
	Channels   int    `json:"channels"`
	// Heard lists the streams that are mixed, where that is not just this one.
	Heard []int `json:"heard_streams,omitempty"`
}

// Describe reads an asset.
func Describe(c edit.Call, name id.Asset) (Detail, error) {
	v, err := c.View()
	if err != nil {
		return Detail{}, err
	}
	asset, err := v.FindCurrent(name)
	if err != nil {
		return Detail{}, err
	}
	media := asset.Media
	detail := Detail{
		Asset:       v.ShowAsset(asset),
		Bytes:       asset.Fingerprint.Size,
		Container:   media.Demuxer,
		Timecode:    media.Timecode,
		Streams:     media.Streams,
		Clips:       len(v.Timelines.Uses()[name]),
		Families:    media.Families,
		Points:      media.Points,
		Corrections: asset.Interpretation,
		Provenance:  Provenance{CopiedFrom: asset.Origin},
	}
	detail.Captured = media.Captured
	if asset.Provenance != nil {
		detail.Provenance = Provenance{
			Asset:    asset.Provenance.Asset,
			Timeline: asset.Provenance.Timeline,
			Shot:     asset.Provenance.Shot,
			Time:     new(edit.Seconds(asset.Provenance.Time)),
		}
	}
	if active, err := v.Subject(""); err == nil && media.Timecode == "" && media.Start > 0 {
		label := active.Timeline.TimecodeAt(0)
		label.Frame = label.Rate.Count(media.Start)
		detail.Timecode = label.String()
	}
	detail.Modifiers = v.AssetOwner(asset).Show(edit.MaxKeysInDetail)
	path, presence := asset.Find(v.Dir)
	detail.Path = cmp.Or(path, asset.Path)
	detail.Offline = presence == library.Missing
	if presence == library.Changed {
		detail.Warnings = []string{"The file has changed since it was imported; library_import reads it anew."}
	}
	if p := media.Picture; p != nil {
		rotation, mirrored := p.Orientation.Rotation()
		detail.Picture = &PictureDetail{
			Stream:       p.Stream,
			Codec:        p.Codec,
			StoredWidth:  p.Width,
			StoredHeight: p.Height,
			Crop:         p.Crop,
			PixelAspect:  p.PixelAspect,
			Rotation:     rotation,
			Mirrored:     mirrored,
			Frames:       p.Frames,
			VariableRate: p.Variable,
			Fields:       p.Fields,
			PixelFormat:  p.PixelFormat,
			Alpha:        p.Alpha,
			Colour:       p.Colour,
			Profile:      p.Profile,
		}
	}
	if s := media.Sound; s != nil {
		detail.Sound = &SoundDetail{Stream: s.Stream, Codec: s.Codec, SampleRate: s.SampleRate, Channels: s.Channels}
		if s.ExtraTracks != nil {
			detail.Sound.Heard = s.Streams()
		}
	}
	return detail, nil
}
