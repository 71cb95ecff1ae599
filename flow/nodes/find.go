package nodes

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/media/vector"
)

// FindArg has the tests that a node must pass, all of them.
type FindArg struct {
	Name     string         `json:"name,omitempty" doc:"Part of its name."`
	Kind     property.Kind  `json:"kind,omitempty"`
	Text     string         `json:"text,omitempty" doc:"Words that it shows."`
	Query    string         `json:"query,omitempty" doc:"Part of its name, its words or its icon."`
	ParentID id.Node        `json:"parent_id,omitempty" doc:"Looks only inside this container."`
	Point    property.Value `json:"point,omitempty" doc:"\"x, y\" on the screen. The nodes there are listed from the front."`
	At       edit.Time      `json:"at,omitempty" doc:"Only what then shows. With point, 0 by default."`
	session.Page
}

// Found lists nodes.
type Found struct {
	Nodes []edit.OutlineNode `json:"nodes"`
	session.Paging
}

// Find lists nodes in the order in which they are drawn, or under a point, from the front.
func Find(v edit.View, in FindArg) (Found, error) {
	top, err := v.FindNode(cmp.Or(in.ParentID, model.Root))
	if err != nil {
		return Found{}, err
	}
	candidates := slices.Collect(v.Subtree(top.ID))[1:]
	if !in.Point.IsZero() || in.At != "" {
		if candidates, err = showing(v, candidates, in); err != nil {
			return Found{}, err
		}
	}
	has := func(text, part string) bool {
		return part == "" || strings.Contains(naming.Key(text), naming.Key(part))
	}
	candidates = slices.DeleteFunc(candidates, func(node *model.Node) bool {
		words := ""
		if in.Text != "" || in.Query != "" {
			words = strings.Join(strings.Fields(v.WordsOf(node)), " ")
		}
		return in.Kind != "" && node.Kind != in.Kind ||
			!has(node.Name, in.Name) || !has(words, in.Text) || !has(node.Name+"\n"+words, in.Query)
	})
	nodes, paging := session.PageOf(candidates, in.Page, v.ShowOutline)
	return Found{Nodes: nodes, Paging: paging}, nil
}

func showing(v edit.View, among []*model.Node, in FindArg) (shown []*model.Node, err error) {
	at, err := v.TimeOr("at", in.At, 0)
	if err != nil {
		return nil, err
	}
	wanted := map[id.Node]bool{}
	for _, node := range among {
		wanted[node.ID] = true
	}
	instant := v.Scene().At(at)
	seen := slices.Collect(instant.All())
	if !in.Point.IsZero() {
		point, err := parsePoint(in.Point)
		if err != nil {
			return nil, err
		}
		seen = instant.Under(point)
	}
	for _, node := range seen {
		if wanted[node.Model.ID] {
			shown = append(shown, node.Model)
		}
	}
	return shown, nil
}

// parsePoint takes two numbers, in a list or not, or an object with x and y.
func parsePoint(given property.Value) (point vector.Point, err error) {
	if json.Unmarshal([]byte(given.String()), &point) == nil {
		return point, nil
	}
	if _, err := fmt.Sscan(strings.Join(splitList(given), " "), &point.X, &point.Y); err != nil {
		return point, fault.Invalid(`point cannot be %.80q; give x and y, as "960, 540"`, given)
	}
	return point, nil
}
