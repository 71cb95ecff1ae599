package library

import "caskfilm/media/colourspace"

// Colour is how a picture's numbers become light, with whatever the file leaves unsaid filled in.
type Colour = colourspace.Space

// The parts of a colour.
type (
	Matrix   = colourspace.Matrix
	Transfer = colourspace.Transfer
	Gamut    = colourspace.Gamut
)

const (
	BT601, BT709, BT2020, RGB                = colourspace.BT601, colourspace.BT709, colourspace.BT2020, colourspace.NoMatrix
	SDR, PQ, HLG                             = colourspace.SDR, colourspace.PQ, colourspace.HLG
	Gamut709, GamutP3, Gamut2020, GamutAdobe = colourspace.Gamut709, colourspace.GamutP3, colourspace.Gamut2020, colourspace.GamutAdobe
)

// DeliveryColour is the colour of an ordinary export.
var DeliveryColour = colourspace.Rec709
