package lottie

// LayerType says what a layer draws.
type LayerType int

const (
	PrecompLayer LayerType = 0
	SolidLayer   LayerType = 1
	ImageLayer   LayerType = 2
	NullLayer    LayerType = 3
	ShapeLayer   LayerType = 4
	TextLayer    LayerType = 5
	AudioLayer   LayerType = 6
	CameraLayer  LayerType = 13
	DataLayer    LayerType = 15
)

// Layer is one of a composition's. Its in and out points and its keyframes are in that composition's time.
type Layer struct {
	Type LayerType `json:"ty"`
	Name Label     `json:"nm,omitempty"`
	// Index is what Parent and MatteParent refer to. A parent gives its transform, but not its opacity.
	Index      *int      `json:"ind,omitempty"`
	Parent     *int      `json:"parent,omitempty"`
	Hidden     Flag      `json:"hd,omitempty"`
	In         float64   `json:"ip"`
	Out        float64   `json:"op"`
	Transform  Transform `json:"ks"`
	AutoOrient Bit       `json:"ao,omitempty"`
	Blend      BlendMode `json:"bm,omitempty"`
	Effects    []Effect  `json:"ef,omitempty"`
	Styles     []Style   `json:"sy,omitempty"`

	// lottie-web reads Masks only if HasMasks is set.
	HasMasks Flag   `json:"hasMask,omitempty"`
	Masks    []Mask `json:"masksProperties,omitempty"`
	// The matte is MatteParent, or else the layer before. One that IsMatte is not drawn itself.
	Matte       MatteMode `json:"tt,omitempty"`
	MatteParent *int      `json:"tp,omitempty"`
	IsMatte     Bit       `json:"td,omitempty"`

	// Asset is a precomposition or an image.
	Asset  Label   `json:"refId,omitempty"`
	Width  float64 `json:"w,omitempty"`
	Height float64 `json:"h,omitempty"`
	// A precomposition's own time is (time - Start) / Stretch, or else TimeRemap, which is in seconds. A Stretch of 0 is 1.
	Start     float64  `json:"st"`
	Stretch   float64  `json:"sr,omitempty"`
	TimeRemap Property `json:"tm,omitzero"`

	SolidWidth  float64 `json:"sw,omitempty"`
	SolidHeight float64 `json:"sh,omitempty"`
	// SolidColour is #rrggbb.
	SolidColour string `json:"sc,omitempty"`

	Shapes Shapes `json:"shapes,omitzero"`
	Text   *Text  `json:"t,omitempty"`
}

// Transform takes away the anchor, scales, skews, turns, and adds the position. Scale and opacity are percentages, and angles are degrees.
type Transform struct {
	Anchor   Property `json:"a,omitzero"`
	Position Property `json:"p,omitzero"`
	Scale    Property `json:"s,omitzero"`
	Rotation Property `json:"r,omitzero"`
	// Skew slants the other way from CSS's skewX.
	Skew     Property `json:"sk,omitzero"`
	SkewAxis Property `json:"sa,omitzero"`
	Opacity  Property `json:"o,omitzero"`

	// A 3D layer has these in place of Rotation.
	RotationX   Property `json:"rx,omitzero"`
	RotationY   Property `json:"ry,omitzero"`
	RotationZ   Property `json:"rz,omitzero"`
	Orientation Property `json:"or,omitzero"`
}

// BlendMode is an index in BlendModes.
type BlendMode int

// BlendModes has CSS's names, with underscores.
var BlendModes = []string{
	"normal", "multiply", "screen", "overlay", "darken", "lighten", "color_dodge", "color_burn", "hard_light", "soft_light",
	"difference", "exclusion", "hue", "saturation", "color", "luminosity", "plus_lighter",
}

// MatteMode says how a layer shows through another.
type MatteMode int

const (
	AlphaMatte MatteMode = iota + 1
	InvertedAlphaMatte
	LumaMatte
	InvertedLumaMatte
)

// MaskMode says how a mask joins those before it.
type MaskMode string

const (
	NoMask         MaskMode = "n"
	AddMask        MaskMode = "a"
	SubtractMask   MaskMode = "s"
	IntersectMask  MaskMode = "i"
	LightenMask    MaskMode = "l"
	DarkenMask     MaskMode = "d"
	DifferenceMask MaskMode = "f"
)

// Mask is an outline in its layer's coordinates. lottie-web needs its Opacity and its Expansion.
type Mask struct {
	Name      Label            `json:"nm,omitempty"`
	Mode      MaskMode         `json:"mode"`
	Inverted  Flag             `json:"inv"`
	Path      Animated[Bezier] `json:"pt"`
	Opacity   Property         `json:"o,omitzero"`
	Expansion Property         `json:"x,omitzero"`
	Feather   Property         `json:"f,omitzero"`
	// Closed is for old files, whose paths do not say.
	Closed Flag `json:"cl,omitempty"`
}

// EffectType is the kind of an effect, or of one of its parameters.
type EffectType int

const (
	TintEffect       EffectType = 20
	FillEffect       EffectType = 21
	DropShadowEffect EffectType = 25
	BlurEffect       EffectType = 29
)

// Effect is one of After Effects'. Its parameters are known by their order.
type Effect struct {
	Type EffectType `json:"ty"`
	Name Label      `json:"nm,omitempty"`
	// MatchName is the same in every language.
	MatchName  Label    `json:"mn,omitempty"`
	Enabled    *Bit     `json:"en,omitempty"`
	Parameters []Effect `json:"ef,omitempty"`
	Value      Property `json:"v,omitzero"`
}

// Style is one of Photoshop's layer styles.
type Style struct {
	Name Label `json:"nm,omitempty"`
}
