package animations

import (
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/anim"
)

// Entry is a preset or a camera move, with its defaults.
type Entry struct {
	Name      string          `json:"name"`
	Does      string          `json:"does"`
	Duration  edit.Seconds    `json:"duration,omitempty"`
	Period    edit.Seconds    `json:"period,omitempty"`
	Easing    anim.Easing     `json:"easing,omitempty"`
	Direction model.Direction `json:"direction,omitempty"`
	Distance  float64         `json:"distance,omitempty"`
	Amount    float64         `json:"amount,omitempty"`
}

// Catalog is the answer of animation_catalog.
type Catalog struct {
	Entrances []Entry `json:"entrances"`
	Exits     []Entry `json:"exits"`
	Emphasis  []Entry `json:"emphasis"`
	Loops     []Entry `json:"loops"`
	// Text names the presets that animation_apply_to_text takes.
	Text           []string        `json:"text"`
	From           []property.Name `json:"from_properties"`
	CameraMoves    []Entry         `json:"camera_moves"`
	PointerActions []motion.Action `json:"pointer_actions"`
	Easings        []anim.Easing   `json:"easings"`
	Notes          []string        `json:"notes"`
}

var catalogNotes = []string{
	"Every preset takes at (its start), duration, easing and amount (1 is as designed). One with a direction takes up, down, left or " +
		"right, which is the way it travels. An emphasis takes repeat, and a loop period.",
	"Distances are pixels at 1080p, and follow the composition's size, or a text's when it is animated in pieces. One that you give is in pixels.",
	"An entrance keeps its node hidden until it starts, and an exit keeps it hidden afterwards. Presets add to keyframes and to each other.",
	"An easing may also be cubic-bezier(x1,y1,x2,y2), steps(n), steps(n,start), spring(bounce) with a bounce from -0.95 (overdamped) " +
		"through 0 to 0.95, or spring(stiffness=170,damping=26,mass=1). A spring settles exactly on the next key.",
	"Use snappy or an ease_out for what arrives, accelerate or an ease_in for what leaves, smooth between two places, and linear only " +
		"for what never starts or stops. Names with hyphens are CSS's curves.",
}

// ShowCatalog lists all that is ready-made.
func ShowCatalog() Catalog {
	c := Catalog{From: motion.FromProperties(), PointerActions: motion.Actions, Easings: anim.Names(), Notes: catalogNotes}
	byRole := map[motion.Role]*[]Entry{
		motion.Entrance: &c.Entrances, motion.Exit: &c.Exits, motion.Emphasis: &c.Emphasis, motion.Loop: &c.Loops,
	}
	for _, p := range motion.Presets {
		entry := Entry{
			Name: p.Name, Does: p.Doc, Duration: edit.Seconds(p.Duration), Easing: p.Easing, Direction: p.Direction, Distance: p.Distance,
		}
		if p.Role == motion.Loop {
			entry.Period, entry.Duration = entry.Duration, 0
		}
		*byRole[p.Role] = append(*byRole[p.Role], entry)
		if p.SuitsText() {
			c.Text = append(c.Text, p.Name)
		}
	}
	for _, m := range motion.CameraMoves {
		entry := Entry{Name: string(m.Name), Does: m.Doc, Duration: edit.Seconds(m.Duration), Easing: m.Easing, Amount: m.Amount}
		c.CameraMoves = append(c.CameraMoves, entry)
	}
	return c
}
