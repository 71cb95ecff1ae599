package lottie_test

import (
	"fmt"
	"image/color"
	"testing"
)

func mask(mode string, inverted bool, left, right int, more string) string {
	return fmt.Sprintf(`{mode:'%s',inv:%v,pt:{k:{c:true,v:[[%d,0],[%d,0],[%[4]d,100],[%[3]d,100]]}}%[5]s}`,
		mode, inverted, left, right, more)
}

// maskedBy has a first mask over 20 to 60, and a second over 40 to 80.
func maskedBy(first, second string, invertFirst, invertSecond bool) []byte {
	masks := mask(first, invertFirst, 20, 60, "") + "," + mask(second, invertSecond, 40, 80, "")
	return file("", shapes("masksProperties:["+masks+"]", square(50, 50, 100), red))
}

// bands says which of the four parts that those masks make are red.
func bands(neither, first, both, second bool) (spots []spot) {
	for i, shows := range []bool{neither, first, both, second} {
		spots = append(spots, spot{0, 10 + 20*i, 50, map[bool]color.NRGBA{true: isRed}[shows]})
	}
	return spots
}

const (
	slide  = `{k:[{t:0,s:[0,0],` + evenly + `},{t:10,s:[80,0]}]}`
	glyphs = `fonts:{list:[{fName:'F',fFamily:'Fam',fStyle:'Regular',ascent:70}]},chars:[{ch:'a',fFamily:'Fam',style:'Regular',w:100,` +
		`data:{shapes:[{ty:'gr',it:[{ty:'rc',p:{k:[50,-40]},s:{k:[60,80]}}]}]}}]`
)

var slider = `assets:[{id:'c',layers:[` + shapes("ks:{p:"+slide+"}", square(10, 50, 10), red) + `]}]`

func precomp(more string) string { return `{ty:0,refId:'c',w:100,h:100,ip:0,op:20,` + more + `}` }

func text(document, animators string) string {
	return `{ty:5,ip:0,op:20,ks:{p:{k:[50,50]}},t:{a:[` + animators + `],d:{k:[{t:0,s:{f:'F',s:20,fc:[1,0,0],` + document + `}}]}}}`
}

func trim(end float64, mode int) string {
	return fmt.Sprintf(`{ty:'tm',s:{k:0},e:{k:%v},o:{k:0},m:%d}`, end, mode)
}

var pictures = map[string]struct {
	file  []byte
	spots []spot
}{
	"the first layer and the first style are in front": {
		file("", shapes("", square(20, 20, 20), blue, red), shapes("", square(30, 30, 40), red)),
		[]spot{{0, 20, 20, isBlue}, {0, 40, 40, isRed}, {0, 60, 60, isClear}},
	},
	"a solid from its in point to its out point": {
		file("", `{ty:1,ip:5.0000002,op:10.0000004,sw:50,sh:50,sc:'#ff0000'}`),
		[]spot{{4, 9, 9, isClear}, {5, 9, 9, isRed}, {5, 60, 9, isClear}, {10, 9, 9, isClear}},
	},
	"the end stays": {file("", shapes("ks:{p:"+slide+"}", square(10, 50, 10), red)), []spot{{50, 90, 50, isRed}}},
	"old keyframes and colours": {
		file("v:'4.0.0'", shapes(`ks:{p:{k:[{t:0,s:[0,0],e:[80,0],`+evenly+`},{t:10}]}}`, square(10, 50, 10),
			`{ty:'fl',c:{k:[128,0,0,255]}}`)),
		[]spot{{5, 50, 50, color.NRGBA{R: 128, A: 255}}, {15, 90, 50, color.NRGBA{R: 128, A: 255}}},
	},
	"a hold": {
		file("", shapes(`ks:{o:{k:[{t:0,s:[100],h:1},{t:10,s:[0],h:1}]}}`, square(50, 50, 10), red)),
		[]spot{{9.9, 50, 50, isRed}, {10, 50, 50, isClear}},
	},
	"a split position, with an easing for each axis of the scale": {
		file("", shapes(`ks:{p:{s:true,x:{k:50},y:{k:50}},`+
			`s:{k:[{t:0,s:[0,0],o:{x:[0,1],y:[0,0]},i:{x:[1,1],y:[1,0]}},{t:10,s:[100,100]}]}}`,
			square(0, 0, 100), red)),
		[]spot{{9, 90, 50, isRed}, {9, 50, 70, isClear}},
	},
	"a curved position that turns the layer": {
		file("", shapes(`ao:1,ks:{p:{k:[{t:0,s:[10,90],to:[0,-80],ti:[0,-80],`+evenly+`},{t:10,s:[90,90]}]}}`, line(0, 0, 20, 0), pen)),
		[]spot{{0, 10, 80, isBlue}, {5, 60, 30, isBlue}, {5, 60, 90, isClear}},
	},
	"a parent turns its child, and does not fade it": {
		file("", shapes("parent:7", square(30, 0, 10), red), `{ty:3,ind:7,ip:0,op:1,ks:{p:{k:[50,50]},r:{k:90},o:{k:0}}}`),
		[]spot{{5, 50, 80, isRed}},
	},
	"an anchor that moves": {
		file("", shapes(`ks:{a:`+slide+`,p:{k:[90,50]},s:{k:[50,50]}}`, square(0, 0, 20), red)),
		[]spot{{0, 90, 50, isRed}, {10, 50, 50, isRed}},
	},
	"a skew along an axis": {
		file("", shapes(`ks:{p:{k:[50,50]},sk:{k:45},sa:{k:90}}`, square(30, 0, 6), red),
			shapes(`ks:{p:{k:[50,50]},sk:{k:45}}`, square(0, 30, 6), blue)),
		[]spot{{0, 80, 80, isRed}, {0, 20, 80, isBlue}},
	},
	"a precomposition that starts late and is stretched": {
		file(slider, precomp("st:4,sr:2")), []spot{{3, 10, 50, isClear}, {4, 10, 50, isRed}, {14, 50, 50, isRed}},
	},
	"time remapped out of a layer's span and back": {
		file(slider, precomp(`tm:{k:[{t:0,s:[3],`+evenly+`},{t:5,s:[0.5],`+evenly+`},{t:8,s:[3],h:1},{t:12,s:[0]}]}`)),
		[]spot{{1, 90, 50, isClear}, {3, 90, 50, isRed}, {5, 50, 50, isRed}, {10, 90, 50, isClear}, {13, 10, 50, isRed}},
	},
	"loopOut": {
		file("", shapes(`ks:{p:{x:'var $bm_rt;\n$bm_rt = loopOut(\u0027pingpong\u0027);',k:[{t:0,s:[0,0],`+evenly+`},{t:4,s:[80,0]}]}}`,
			square(10, 50, 10), red)),
		[]spot{{7, 30, 50, isRed}, {11, 70, 50, isRed}},
	},
	"colours blend in sRGB": {
		file("", shapes("", square(50, 50, 10), `{ty:'fl',c:{k:[{t:0,s:[1,0,0],`+evenly+`},{t:10,s:[0,1,0]}]}}`)),
		[]spot{{5, 50, 50, color.NRGBA{R: 128, G: 128, A: 255}}, {2.5, 50, 50, color.NRGBA{R: 191, G: 64, A: 255}}},
	},
	"a path morphs": {
		file("", shapes("", `{ty:'sh',ks:{k:[{t:0,s:[{v:[[0,10],[99,10]]}],`+evenly+`},{t:10,s:[{v:[[0,90],[99,90]]}]}]}}`, pen)),
		[]spot{{5, 50, 50, isBlue}},
	},
	"a style paints the groups before it, where they are": {
		file("", shapes("", `{ty:'gr',it:[`+square(10, 50, 10)+`,{ty:'tr',p:`+slide+`}]}`, red, square(10, 10, 10))),
		[]spot{{5, 50, 50, isRed}, {5, 10, 10, isClear}},
	},
	"an ellipse, a star and round corners": {
		file("", shapes("", square(20, 20, 40), `{ty:'rd',r:{k:15}}`, `{ty:'el',p:{k:[80,20]},s:{k:[40,20]}}`,
			`{ty:'sr',sy:1,p:{k:[50,70]},pt:{k:4},or:{k:30},ir:{k:8}}`, red)),
		[]spot{{0, 1, 1, isClear}, {0, 20, 1, isRed}, {0, 97, 20, isRed}, {0, 97, 12, isClear}, {0, 50, 52, isRed}, {0, 62, 58, isClear}},
	},
	"each path trimmed alone": {
		file("", shapes("", line(0, 20, 100, 20), line(0, 80, 100, 80), trim(25, 1), pen)),
		[]spot{{0, 20, 20, isBlue}, {0, 20, 80, isBlue}, {0, 30, 20, isClear}},
	},
	"paths trimmed as one, across groups": {
		file("", shapes("",
			`{ty:'gr',it:[`+line(0, 20, 100, 20)+","+pen+`]}`, `{ty:'gr',it:[`+line(0, 80, 100, 80)+","+pen+`]}`, trim(75, 2))),
		[]spot{{0, 90, 20, isBlue}, {0, 40, 80, isBlue}, {0, 60, 80, isClear}},
	},
	"a trim cuts a fill": {
		file("", shapes("", square(50, 50, 80), trim(50, 1), red)), []spot{{0, 80, 80, isRed}, {0, 20, 20, isClear}},
	},
	"dashes start where the trim does": {
		file("", shapes("", line(0, 50, 100, 50), `{ty:'tm',s:{k:10},e:{k:100}}`,
			`{ty:'st',c:{k:[0,0,1]},w:{k:4},lc:1,d:[{n:'d',v:{k:10}},{n:'g',v:{k:10}}]}`)),
		[]spot{{0, 15, 50, isBlue}, {0, 25, 50, isClear}},
	},
	"a repeater whose copies grow": {
		file("", shapes("", square(10, 50, 10), red,
			`{ty:'rp',m:1,c:{k:[{t:0,s:[1],`+evenly+`},{t:10,s:[3]}]},tr:{p:{k:[30,0]},so:{k:100},eo:{k:100}}}`)),
		[]spot{{0, 40, 50, isClear}, {3, 40, 50, isRed}, {3, 70, 50, isClear}, {10, 70, 50, isRed}},
	},
	"a repeater's offset leaves the original to the styles after it": {
		file("", shapes("", square(10, 50, 10), red, `{ty:'rp',m:1,c:{k:1},o:{k:1},tr:{p:{k:[30,0]}}}`, blue)),
		[]spot{{0, 10, 50, isBlue}, {0, 40, 50, isRed}},
	},
	"a mask is inverted only from the layer's origin on": {
		file("", shapes("ks:{p:{k:[50,0]}},masksProperties:["+mask("a", true, -20, 20, "")+"]", square(0, 50, 100), red)),
		[]spot{{0, 10, 50, isClear}, {0, 40, 50, isRed}, {0, 60, 50, isClear}, {0, 90, 50, isRed}},
	},
	"a linear gradient whose opacity has stops of its own": {
		file("", shapes("", square(50, 50, 100), `{ty:'gf',t:1,s:{k:[20.5,0]},e:{k:[60.5,0]},g:{p:2,k:{k:[0,1,0,0,1,0,0,1,0.5,1,1,0]}}}`)),
		[]spot{{0, 5, 50, isRed}, {0, 40, 9, color.NRGBA{R: 128, B: 128, A: 255}}, {0, 50, 9, color.NRGBA{R: 64, B: 191, A: 128}}},
	},
	"a radial gradient with a highlight": {
		file("", shapes("", square(50, 50, 100),
			`{ty:'gf',t:2,s:{k:[50.5,50.5]},e:{k:[90.5,50.5]},h:{k:50},g:{p:2,k:{k:[0,1,0,0,1,0,0,1]}}}`)),
		[]spot{{0, 70, 50, isRed}, {0, 40, 50, color.NRGBA{R: 128, B: 128, A: 255}}, {0, 5, 50, isBlue}},
	},
	"masks added":              {maskedBy("a", "a", false, false), bands(false, true, true, true)},
	"masks subtracted":         {maskedBy("a", "s", false, false), bands(false, true, false, false)},
	"masks intersected":        {maskedBy("a", "i", false, false), bands(false, false, true, false)},
	"masks that differ":        {maskedBy("a", "f", false, false), bands(false, true, false, true)},
	"a first mask subtracted":  {maskedBy("s", "n", false, false), bands(true, false, false, true)},
	"an inverted mask added":   {maskedBy("a", "a", false, true), bands(true, true, true, false)},
	"inverted masks, darkened": {maskedBy("a", "d", true, true), bands(true, false, false, false)},
	"a faint mask that shrinks": {
		file("", shapes("masksProperties:["+mask("a", false, 20, 60, ",o:{k:50},x:{k:-10}")+"]", square(50, 50, 100), red)),
		[]spot{{0, 40, 50, color.NRGBA{R: 255, A: 128}}, {0, 25, 50, isClear}},
	},
	"a matte": {
		file("", shapes("td:1", square(20, 20, 20), blue), shapes("tt:1", square(50, 20, 70), red)),
		[]spot{{0, 20, 20, isRed}, {0, 12, 20, isClear}, {0, 50, 20, isClear}},
	},
	"an inverted luma matte by its index": {
		file("", shapes("tt:4,tp:3", square(50, 50, 100), red), shapes("td:1,ind:3", square(20, 20, 20), `{ty:'fl',c:{k:[1,1,1]}}`)),
		[]spot{{0, 20, 20, isClear}, {0, 50, 50, isRed}},
	},
	"a blend mode": {
		file("", shapes("bm:2", square(50, 50, 20), blue), shapes("", square(50, 50, 20), red)),
		[]spot{{0, 50, 50, color.NRGBA{R: 255, B: 255, A: 255}}},
	},
	"a shadow": {
		file("", shapes(`ef:[{ty:25,ef:[{v:{k:[0,0,1,1]}},{v:{k:255}},{v:{k:90}},{v:{k:30}},{v:{k:0}}]}]`, square(20, 50, 20), red)),
		[]spot{{0, 20, 50, isRed}, {0, 50, 50, isBlue}},
	},
	"a blur": {
		file("", shapes(`ef:[{ty:29,ef:[{v:{k:10}},{v:{k:1}}]}]`, square(0.5, 50, 94), red)),
		[]spot{{0, 50, 50, color.NRGBA{R: 255, A: 40}}},
	},
	"a fill effect reaches into a precomposition": {
		file(slider, precomp(`ef:[{ty:21,ef:[{},{},{v:{k:[0,0,1,1]}},{},{},{},{v:{k:1}}]}]`)), []spot{{0, 10, 50, isBlue}},
	},
	"a tint": {
		file("", shapes(`ef:[{ty:20,ef:[{v:{k:[0,0,1]}},{v:{k:[1,0,0]}},{v:{k:100}}]}]`, square(50, 50, 20), `{ty:'fl',c:{k:[0,0,0]}}`)),
		[]spot{{0, 50, 50, isBlue}},
	},
	"a slot": {
		file(`slots:{brand:{p:{k:[0,0,1]}}}`, shapes("", square(50, 50, 20), `{ty:'fl',c:{sid:'brand',k:[1,0,0]}}`)),
		[]spot{{0, 50, 50, isBlue}},
	},
	"centred lines of glyphs": {
		file(glyphs, text(`t:'aa\ra',j:2,lh:30`, "")),
		[]spot{{0, 40, 42, isRed}, {0, 50, 42, isClear}, {0, 60, 42, isRed}, {0, 50, 72, isRed}},
	},
	"letters that an animator moves": {
		file(glyphs, text(`t:'aa'`, `{s:{b:1,r:1,sh:1,s:{k:50}},a:{p:{k:[0,30]}}}`)),
		[]spot{{0, 60, 42, isRed}, {0, 80, 42, isClear}, {0, 80, 72, isRed}},
	},
	"a whole range in a random order takes every letter": {
		file(glyphs, text(`t:'aaa',j:2`, `{s:{b:1,r:1,sh:1,rn:1},a:{p:{k:[0,30]}}}`)),
		[]spot{{0, 30, 72, isRed}, {0, 50, 72, isRed}, {0, 70, 72, isRed}},
	},
	"tracking leaves a text in a font centred": {
		file(`fonts:{list:[{fName:'F',fFamily:'Inter',fStyle:'Black'}]}`, text(`t:'III',j:2,tr:1000`, "")),
		[]spot{{0, 24, 45, isRed}, {0, 40, 45, isClear}, {0, 50, 45, isRed}, {0, 75, 45, isRed}},
	},
	"tracking of a part of a centred line is where lottie-web has it": {
		file(glyphs, text(`t:'aa',j:2`, `{s:{b:1,r:1,sh:1,s:{k:50}},a:{t:{k:20}}}`)),
		[]spot{{0, 20, 42, isRed}, {0, 30, 42, isClear}, {0, 60, 42, isRed}, {0, 70, 42, isClear}},
	},
	"a text in a font stands on its baseline": {
		file(`fonts:{list:[{fName:'F',fFamily:'Inter',fStyle:'Black'}]}`, text(`t:'I',j:2`, "")),
		[]spot{{0, 50, 49, isRed}, {0, 50, 51, isClear}},
	},
}

func TestFilesAreDrawnAsTheFormatSays(t *testing.T) {
	for name, c := range pictures {
		t.Run(name, func(t *testing.T) {
			tree := treeOf(t, c.file)
			if unlikeLottieWeb := name == "a shadow"; len(tree.LeftOut) > 0 != unlikeLottieWeb {
				t.Errorf("it lacks %q", tree.LeftOut)
			}
			frame := frameOf(t, tree)
			for _, spot := range c.spots {
				spot.check(t, frame)
			}
		})
	}
}
