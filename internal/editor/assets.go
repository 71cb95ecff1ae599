package editor

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/library"
)

// AssetFilter narrows the library.
type AssetFilter struct {
	Kind    library.Kind `json:"kind,omitempty"`
	Unused  bool         `json:"unused,omitempty" doc:"Only media that no clip plays."`
	Offline bool         `json:"offline,omitempty" doc:"Only media whose file is missing."`
}

// AssetList is a page of the library.
type AssetList struct {
	Assets []Asset `json:"assets"`
	Paging
}

// ListAssets reads a page of the library, in the order of import.
func (c Call) ListAssets(filter AssetFilter, page Page) (list AssetList, err error) {
	v, err := c.view()
	if err != nil {
		return list, err
	}
	uses := v.Cut.Uses()
	assets := slices.DeleteFunc(slices.Collect(v.Assets.Values()), func(asset library.Asset) bool {
		return (filter.Kind != "" && asset.Media.Kind != filter.Kind) || (filter.Unused && uses[asset.ID] > 0) ||
			(filter.Offline && !v.locatedAsset(asset).Offline)
	})
	list.Assets, list.Paging = pageOf(assets, page, v.locatedAsset)
	return list, nil
}

func (v view) locatedAsset(asset library.Asset) Asset {
	shown := showAsset(asset)
	_, found := asset.Locate(v.dir)
	shown.Offline = !found
	return shown
}

// AssetDetail is everything about a file.
type AssetDetail struct {
	Asset
	Path      string           `json:"path"`
	Bytes     int64            `json:"size_bytes"`
	Container string           `json:"container"`
	Timecode  string           `json:"start_timecode,omitempty"`
	Picture   *PictureDetail   `json:"picture,omitempty"`
	Sound     *SoundDetail     `json:"sound,omitempty"`
	Streams   []library.Stream `json:"streams"`
	Clips     int              `json:"clips"`
	Warnings  []string         `json:"warnings,omitempty"`
}

// PictureDetail describes the picture stream in use.
type PictureDetail struct {
	Stream       int                 `json:"stream"`
	Codec        string              `json:"codec"`
	StoredWidth  int                 `json:"stored_width"`
	StoredHeight int                 `json:"stored_height"`
	PixelAspect  library.PixelAspect `json:"pixel_aspect,omitzero"`
	Rotation     int                 `json:"rotation,omitempty"`
	Mirrored     bool                `json:"mirrored,omitempty"`
	Frames       int                 `json:"frames,omitempty"`
	VariableRate bool                `json:"variable_rate,omitempty"`
	Fields       library.FieldOrder  `json:"interlaced,omitempty"`
	PixelFormat  string              `json:"pixel_format"`
	Alpha        bool                `json:"alpha,omitempty"`
	Colour       library.Colour      `json:"colour"`
}

// SoundDetail describes the sound stream in use.
type SoundDetail struct {
	Stream     int    `json:"stream"`
	Codec      string `json:"codec"`
	SampleRate int    `json:"sample_rate"`
	Channels   int    `json:"channels"`
}

// DescribeAsset reads an asset.
func (c Call) DescribeAsset(name id.Asset) (AssetDetail, error) {
	v, err := c.view()
	if err != nil {
		return AssetDetail{}, err
	}
	asset, err := v.Assets.Find(name)
	if err != nil {
		return AssetDetail{}, err
	}
	media := asset.Media
	detail := AssetDetail{
		Asset: v.locatedAsset(asset), Path: asset.Path, Bytes: asset.Fingerprint.Size, Container: media.Demuxer,
		Timecode: media.Timecode, Streams: media.Streams, Clips: v.Cut.Uses()[name],
	}
	if path, found := asset.Locate(v.dir); found {
		detail.Path = path
		if now, err := library.FingerprintOf(path); err == nil && !now.SameContent(asset.Fingerprint) {
			detail.Warnings = []string{"The file has changed since it was imported; library_import reads it anew."}
		}
	}
	if p := media.Picture; p != nil {
		rotation, mirrored := p.Orientation.Turn()
		detail.Picture = &PictureDetail{
			p.Stream, p.Codec, p.Width, p.Height, p.PixelAspect, rotation, mirrored, p.Frames, p.Variable, p.Fields, p.PixelFormat, p.Alpha, p.Colour,
		}
	}
	if s := media.Sound; s != nil {
		detail.Sound = &SoundDetail{s.Stream, s.Codec, s.SampleRate, s.Channels}
	}
	return detail, nil
}
