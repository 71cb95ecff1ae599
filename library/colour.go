package library

import "caskfilm/media/raster"

// Colour is how a picture's numbers become light, with whatever the file leaves unsaid filled in.
type Colour = raster.Space

// The parts of a colour.
type (
	Matrix   = raster.Matrix
	Transfer = raster.Transfer
	Gamut    = raster.Gamut
)

const (
	BT601, BT709, BT2020, RGB                = raster.BT601, raster.BT709, raster.BT2020, raster.NoMatrix
	SDR, PQ, HLG                             = raster.SDR, raster.PQ, raster.HLG
	Gamut709, GamutP3, Gamut2020, GamutAdobe = raster.Gamut709, raster.GamutP3, raster.Gamut2020, raster.GamutAdobe
)

// DeliveryColour is the colour of an ordinary export.
var DeliveryColour = raster.Rec709
