package projects

import (
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/typeset"
)

// Limits are past what users bring. Input beyond them is refused. The range of each property is in the catalogue of nodes.
type Limits struct {
	Seconds     edit.Seconds `json:"composition_seconds"`
	Side        int          `json:"composition_pixels_a_side"`
	FPS         int          `json:"composition_fps"`
	Nodes       int          `json:"nodes"`
	Depth       int          `json:"depth_of_nodes"`
	Keyframes   int          `json:"keyframes_of_a_property"`
	Animations  int          `json:"animations_on_a_node"`
	Characters  int          `json:"characters_in_a_text"`
	MediaSide   int          `json:"media_pixels_a_side"`
	MediaPixels int          `json:"media_pixels"`
	ImportFiles int          `json:"files_in_one_import"`
	LookSide    int          `json:"look_pixels_a_side"`
}

var limits = Limits{
	Seconds:     edit.Seconds(model.MaxTime),
	Side:        mediatime.MaxSide,
	FPS:         mediatime.MaxFPS,
	Nodes:       flow.MaxNodes,
	Depth:       flow.MaxDepth,
	Keyframes:   flow.MaxKeys,
	Animations:  flow.MaxOperations,
	Characters:  typeset.MaxLength,
	MediaSide:   library.MaxSide,
	MediaPixels: library.MaxPixels,
	ImportFiles: library.MaxImport,
	LookSide:    draw.MaxSide,
}
