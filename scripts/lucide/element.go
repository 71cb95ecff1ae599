package main

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"
)

// element is one of the shapes that Lucide is drawn with.
type element struct {
	XMLName xml.Name
	Fill    string  `xml:"fill,attr"`
	D       string  `xml:"d,attr"`
	Points  string  `xml:"points,attr"`
	X       float32 `xml:"x,attr"`
	Y       float32 `xml:"y,attr"`
	Width   float32 `xml:"width,attr"`
	Height  float32 `xml:"height,attr"`
	X1      float32 `xml:"x1,attr"`
	Y1      float32 `xml:"y1,attr"`
	X2      float32 `xml:"x2,attr"`
	Y2      float32 `xml:"y2,attr"`
	CX      float32 `xml:"cx,attr"`
	CY      float32 `xml:"cy,attr"`
	R       float32 `xml:"r,attr"`
	RX      float32 `xml:"rx,attr"`
	RY      float32 `xml:"ry,attr"`
}

// pathData can follow any other.
func (e element) pathData() (string, error) {
	rx, ry := cmp.Or(e.R, e.RX, e.RY), cmp.Or(e.R, e.RY, e.RX)
	arc := func(x, y float32) string { return fmt.Sprintf("a%v %v 0 0 1 %v %v", rx, ry, x, y) }
	switch e.XMLName.Local {
	case "path":
		if strings.HasPrefix(e.D, "m") { // which counts from where the last one ended
			return "M0 0" + e.D, nil
		}
		return e.D, nil
	case "line":
		return fmt.Sprintf("M%v %v %v %v", e.X1, e.Y1, e.X2, e.Y2), nil
	case "polyline":
		return "M" + e.Points, nil
	case "polygon":
		return "M" + e.Points + "z", nil
	case "circle", "ellipse":
		return fmt.Sprintf("M%v %v%s%sz", e.CX, e.CY-ry, arc(0, 2*ry), arc(0, -2*ry)), nil
	case "rect":
		rx, ry = min(rx, e.Width/2), min(ry, e.Height/2)
		across, down := e.Width-2*rx, e.Height-2*ry
		return fmt.Sprintf("M%v %vh%v%sv%v%sh%v%sv%v%sz",
			e.X+rx, e.Y, across, arc(rx, ry), down, arc(-rx, ry), -across, arc(-rx, -ry), -down, arc(rx, -ry)), nil
	}
	return "", fmt.Errorf("it has a <%s>", e.XMLName.Local)
}
