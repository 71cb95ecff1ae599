package xmeml

import (
	"cmp"
	"strconv"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

func valueElement(numbers string) *xmltree.Element {
	if across, down, isPoint := strings.Cut(numbers, " "); isPoint {
		return xmltree.New("value").AddLeaf("horiz", across).AddLeaf("vert", down)
	}
	return xmltree.Leaf("value", numbers)
}

// fadeElement is a transition from or to nothing.
func fadeElement(place span, alignment string, kind timeline.TrackKind, rate mediatime.Rate) *xmltree.Element {
	if place.Empty() {
		return nil
	}
	effect := crossDissolve()
	if kind == timeline.Audio { // which is linear, as caskfilm's fades are
		effect = effectElement("Cross Fade ( 0dB)", "KGAudioTransCrossFade0dB", "audio", "transition", kind)
	}
	cut := place.Start
	if alignment == toBlack {
		cut = place.End
	}
	return transitionElement(transitionItem{span: place, cut: cut, alignment: alignment}, effect, rate)
}

func formatBool(value bool) string { return strings.ToUpper(strconv.FormatBool(value)) }

func boolElement(name string, value bool) *xmltree.Element {
	return xmltree.Leaf(name, formatBool(value))
}

func rateElement(rate mediatime.Rate) *xmltree.Element {
	return xmltree.New("rate").AddLeaf("timebase", rate.Nominal()).Add(boolElement("ntsc", rate.Den != 1))
}

func timecodeElement(code mediatime.Timecode) *xmltree.Element {
	label := mediatime.Timecode{Frame: code.Frame, Rate: code.Rate.TimecodeRate(code.Drop), Drop: code.Drop}
	return xmltree.New("timecode").
		Add(rateElement(code.Rate)).
		AddLeaf("string", label).
		AddLeaf("frame", code.Frame).
		AddLeaf("displayformat", model.TimecodeFormat(code.Drop))
}

func pictureElement(width, height int, rate mediatime.Rate) *xmltree.Element {
	return xmltree.New("samplecharacteristics").
		Add(rateElement(rate)).
		AddLeaf("width", width).
		AddLeaf("height", height).
		AddLeaf("pixelaspectratio", "square")
}

func effectElement(name, effectID, category, effectType string, kind timeline.TrackKind) *xmltree.Element {
	return xmltree.New("effect").
		AddLeaf("name", name).
		AddLeaf("effectid", effectID).
		AddLeaf("effectcategory", category).
		AddLeaf("effecttype", effectType).
		AddLeaf("mediatype", kind)
}

func parameterElement(name string, value any) *xmltree.Element {
	return xmltree.New("parameter").AddLeaf("parameterid", name).AddLeaf("name", name).AddLeaf("value", value)
}

func dissolveElement(item model.Item, kind timeline.TrackKind, rate mediatime.Rate) *xmltree.Element {
	if item.Transition == nil {
		return nil
	}
	sides, effect := item.Outgoing(), crossDissolve()
	if kind == timeline.Audio {
		effect = effectElement("Cross Fade (+3dB)", "KGAudioTransCrossFade3dB", "audio", "transition", kind)
	}
	alignment := cmp.Or(model.When(sides.Before == 0, "start"), model.When(sides.After == 0, "end"), "center")
	return transitionElement(transitionItem{span: sides.Around(item.End()), cut: item.End(), alignment: alignment}, effect, rate)
}

func crossDissolve() *xmltree.Element {
	return effectElement("Cross Dissolve", "Cross Dissolve", "Dissolve", "transition", timeline.Video)
}

func transitionElement(t transitionItem, effect *xmltree.Element, rate mediatime.Rate) *xmltree.Element {
	return xmltree.New("transitionitem").
		AddLeaf("start", rate.Count(t.Start)).
		AddLeaf("end", rate.Count(t.End)).
		AddLeaf("alignment", t.alignment).
		AddLeaf("cutPointTicks", int64((t.cut-t.Start)*premiereTicks)).
		Add(rateElement(rate), effect)
}
