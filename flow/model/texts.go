package model

import "caskfilm/flow/property"

// Texts lists the places where a node may have {{names}}: its words, with their keys and runs, and a device's title.
func (n *Node) Texts() (texts []string) {
	for _, name := range []property.Name{"text", "title"} {
		texts = append(texts, n.Values[name].String())
		for _, key := range n.Tracks[name] {
			texts = append(texts, key.Value.String())
		}
	}
	for _, run := range property.StoredRuns(n.Values["runs"]) {
		texts = append(texts, run["text"].String())
	}
	return texts
}
