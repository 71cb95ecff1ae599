// Package guidance serves the prose that tells an agent how to use an app well. Each app's own is in a package below this one,
// so that only its program embeds it.
package guidance

import (
	"io/fs"
	"strings"
)

// Topic names a guide.
type Topic string

// Overview is sent to every client as the server's instructions.
// It must stay well under 2 KB, and its first 512 characters must stand alone.
const Overview Topic = "overview"

// Guides are an app's Markdown files, one for each topic.
type Guides struct{ Files fs.FS }

// Topics lists them all.
func (g Guides) Topics() (topics []Topic) {
	names, _ := fs.Glob(g.Files, "*.md")
	for _, name := range names {
		topics = append(topics, Topic(strings.TrimSuffix(name, ".md")))
	}
	return topics
}

// Text returns a guide, or "" if there is none.
func (g Guides) Text(topic Topic) string {
	text, _ := fs.ReadFile(g.Files, string(topic)+".md")
	return strings.TrimSpace(string(text))
}
