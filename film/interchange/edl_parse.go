package interchange

import (
	"regexp"
	"strconv"
	"strings"

	"caskfilm/internal/textfile"
)

// edlList is the text of an edit decision list, divided up. Its timecodes cannot be counted until a rate has been chosen.
type edlList struct {
	title, rate string
	// drop is the mode of the record timecodes.
	drop bool
	// lastFrame is the highest that a timecode counts within a second.
	lastFrame int64
	events    []*edlEvent
	marks     []edlMark
}

// edlEvent is a cut, which has one line, or a transition, which has the outgoing source on a line before.
type edlEvent struct {
	lines []*edlLine
	// cut is where in a transition the editor had its cut, if caskfilm wrote the list.
	cut string
}

type edlLine struct {
	row                                      int
	number, reel, channels, edit, frames     string
	sourceIn, sourceOut, recordIn, recordOut string
	drop                                     bool

	name, file string
	// speed is in frames a second, and entry is the first frame that plays at it.
	speed, entry string
}

type edlMark struct {
	row      int
	at, name string
}

const lostUnread = "lines with a timecode that are not understood"

const edlTime = `(\d{1,2}[:;]\d\d[:;]\d\d[:;.,]\d{2,3})`

var (
	// A reel's name may have spaces, so the fields after it decide where it ends.
	edlEventLine = regexp.MustCompile(`(?i)^(\d+)\s+(.+?)\s+(B|V\d*|NONE|A[A\d]*(?:/V)?|VA[A\d]*)\s+(C|D|W\d+|K(?:\s*[BO])?)\s+(?:\(F\)\s+)?(?:(\d{1,5})\s+)?` +
		edlTime + `\s+` + edlTime + `\s+` + edlTime + `\s+` + edlTime)
	edlLooksLikeEvent = regexp.MustCompile(`^\d+\s+\S+\s.*\d[:;]\d`)
	edlMotion         = regexp.MustCompile(`(?i)^M2\s+(.+?)\s*([-+]?\d{1,4}(?:\.\d+)?)\s+` + edlTime)
	edlTimed          = regexp.MustCompile(edlTime)
	edlLocator        = regexp.MustCompile(`^` + edlTime + `\s*(\S*)\s*(.*)`)
	edlEffect         = regexp.MustCompile(`(?i)^(ASC_SOP|ASC_SAT|AVX|EFFECTS? NAME|.* EFFECT\b|(AUDIO|VIDEO|OPACITY) LEVEL)`)
)

func (r *reading) parseEDL(text string) (list edlList) {
	event, drop, moded, row := &edlEvent{lines: []*edlLine{{}}}, false, false, 0
	const endOfFile = "\x1a" // as DOS marked it
	for text := range strings.Lines(strings.ReplaceAll(textfile.WithLineFeeds(text), endOfFile, "")) {
		if row++; r.err != nil {
			break
		}
		if text = strings.TrimSpace(text); !strings.Contains(text, "SOURCE FILE:") { // a list pasted from a page has no-break spaces, but so may a path
			text = strings.ReplaceAll(text, "\u00a0", " ")
		}
		if text == "" || text[0] < '0' || text[0] > '9' {
			key, value, _ := strings.Cut(strings.TrimLeft(text, "* \t"), ":")
			if key, value = strings.ToUpper(strings.TrimSpace(key)), strings.TrimSpace(value); key == "FCM" {
				if drop = strings.HasPrefix(strings.ToUpper(value), "DROP"); !moded && len(list.events) == 0 {
					list.drop, moded = drop, true
				}
			} else if text != "" {
				r.note(&list, event, row, text, key, value)
			}
			continue
		}
		fields := edlEventLine.FindStringSubmatch(text)
		if fields == nil {
			if edlLooksLikeEvent.MatchString(text) {
				r.fail("line %d is not an event, which has a number, a reel, channels, an edit type and four timecodes: %.100q", row, text)
			}
			continue
		}
		line := &edlLine{
			row: row, number: fields[1], reel: fields[2], channels: strings.ToUpper(fields[3]), edit: strings.ToUpper(fields[4]), frames: fields[5],
			sourceIn: fields[6], sourceOut: fields[7], recordIn: fields[8], recordOut: fields[9], drop: drop,
		}
		for _, label := range fields[6:] {
			frame, _ := strconv.ParseInt(label[strings.LastIndexAny(label, ":;.,")+1:], 10, 64) // the pattern admits only digits
			list.lastFrame = max(list.lastFrame, frame)
		}
		if r.spend(1); !line.blends() {
			event = &edlEvent{}
			list.events = append(list.events, event)
		} else if len(event.lines) > 1 || event.lines[0].number != line.number {
			r.fail("line %d: event %s is a transition, but the line before it is not the same event's outgoing source", row, line.number)
		}
		event.lines = append(event.lines, line)
	}
	if len(list.events) == 0 {
		r.fail("it holds no timeline: no line is a CMX 3600 event")
	}
	return list
}

func (l *edlLine) blends() bool { return l.edit[0] == 'D' || l.edit[0] == 'W' }

func (l *edlLine) black() bool {
	reel := strings.ToUpper(l.reel)
	return reel == "BL" || reel == "BLK" || reel == "BLACK"
}

// note reads a line that is about the list or the last event.
func (r *reading) note(list *edlList, event *edlEvent, row int, text, key, value string) {
	first, last := event.lines[0], event.lines[len(event.lines)-1]
	if first.black() {
		first = last
	} else if last.black() && key != "TO CLIP NAME" {
		last = first
	}
	switch word := strings.ToUpper(strings.Fields(text)[0]); {
	case key == "TITLE":
		list.title = value
	case key == "FRAME RATE":
		list.rate = value
	case key == "FROM CLIP NAME":
		first.name = value
	case key == "TO CLIP NAME":
		last.name = value
	case key == "FROM CLIP" || key == "FROM FILE":
		first.file = value
	case key == "SOURCE FILE" || key == "TO CLIP":
		last.file = value
	case key == "CUT AT":
		event.cut = value
	case key == "LOC":
		if fields := edlLocator.FindStringSubmatch(value); fields != nil && r.spend(1) {
			list.marks = append(list.marks, edlMark{row, fields[1], fields[3]})
		} else {
			r.lost.Add(lostUnread, text)
		}
	case word == "M2":
		r.motion(event, row, text)
	case word == "AUD" && last.channels == "NONE":
		last.channels = "A" + strings.Fields(text + " 3")[1]
	case edlEffect.MatchString(key):
		r.lost.Add(lostEffects, key)
	default:
		r.lost.addIf(edlTimed.MatchString(text) && word != "SPLIT:", lostUnread, text)
	}
}

// motion gives a speed to the line of an event that has its reel, and if possible its timecode too.
func (r *reading) motion(event *edlEvent, row int, text string) {
	fields := edlMotion.FindStringSubmatch(text)
	if fields == nil {
		r.fail("line %d is not a speed, which has M2, a reel, frames a second and a timecode: %.100q", row, text)
		return
	}
	best, most := event.lines[0], -1
	for _, line := range event.lines {
		score := 0
		for _, holds := range []bool{line.reel == fields[1], line.sourceIn == fields[3], line.speed == ""} {
			if score *= 2; holds {
				score++
			}
		}
		if score > most {
			best, most = line, score
		}
	}
	best.speed, best.entry = fields[2], fields[3]
}
