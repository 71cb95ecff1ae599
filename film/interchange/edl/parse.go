package edl

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/internal/textfile"
)

// editList is the text of an edit decision list, divided up. Its timecodes cannot be counted until a rate has been chosen.
type editList struct {
	title, statedRate string
	// drop is the mode of the record timecodes.
	drop bool
	// lastFrame is the highest that a timecode counts within a second.
	lastFrame   int64
	events      []*listEvent
	listMarkers []listMarker
}

// listEvent is a cut, which has one line, or a transition, which has the outgoing source on a line before.
type listEvent struct {
	lines []*eventLine
	// hasMarker means that one of Resolve's markers follows it.
	hasMarker bool
	// cut is where in a transition the editor had its cut, if caskfilm wrote the list.
	cut string
}

type eventLine struct {
	row                                      int
	number, reel, channels, edit, frames     string
	sourceIn, sourceOut, recordIn, recordOut string
	drop                                     bool

	name, file string
	// speed is in frames a second, and speedStart is the first frame that plays at it.
	speed, speedStart string
}

type listMarker struct {
	row            int
	at, name, note string
	// frames is its length. A point has one, or none.
	frames string
}

const lostUnread = "lines with a timecode that are not understood"

const (
	timecodePattern      = `(\d{1,2}[:;]\d\d[:;]\d\d[:;.,]\d{2,3})`
	fourTimecodesPattern = timecodePattern + `\s+` + timecodePattern + `\s+` + timecodePattern + `\s+` + timecodePattern
	// eventNumberPattern may have letters or a point, as that of an event which was put in between two others does.
	eventNumberPattern = `([A-Z]?\d[\w.-]*)`
	// editTypePattern is the channels, and then a cut, a dissolve, a wipe or a key.
	editTypePattern = `(B|V\d*|NONE|A[A\d]*(?:/V)?|VA[A\d]*)\s+(C|D|W\d+|K(?:\s*[BO])?)`
)

var (
	// A reel's name may have spaces, so the fields after it decide where it ends.
	eventRegexp = regexp.MustCompile(`(?i)^` + eventNumberPattern + `\s+(.+?)\s+` + editTypePattern +
		`\s+(?:\(F\)\s+)?(?:(\d{1,5})\s+)?` + fourTimecodesPattern)
	// What looks like an event but is none is refused, or the lines about it would go to the event before.
	eventLikeRegexp = regexp.MustCompile(`(?i)^\d\S*\s+\S+\s.*\d[:;]\d|^\d\S*\s+\S+\s+` + editTypePattern +
		`(\s|$)|^[^*:]*` + fourTimecodesPattern)
	commentedEventRegexp = regexp.MustCompile(`^\*[^:]*` + fourTimecodesPattern)
	resolveMarkerRegexp  = regexp.MustCompile(`^(.*?)\s*\|C:ResolveColor(\w*)\s*\|M:(.*?)\s*(?:\|D:\s*(\d{1,9}))?$`)
	motionRegexp         = regexp.MustCompile(`(?i)^M2\s+(.+?)\s*([-+]?\d{1,4}(?:\.\d+)?)\s+` + timecodePattern)
	timecodeRegexp       = regexp.MustCompile(timecodePattern)
	locatorRegexp        = regexp.MustCompile(`^` + timecodePattern + `\s*(\S*)\s*(.*)`)
	effectRegexp         = regexp.MustCompile(`(?i)^(ASC_SOP|ASC_SAT|AVX|EFFECTS? NAME|.* EFFECT\b|(AUDIO|VIDEO|OPACITY) LEVEL)`)
)

func parse(r *model.Reader, text string) (list editList) {
	// An unlisted event takes the notes that are about none of the list's.
	unlisted := func() *listEvent { return &listEvent{lines: []*eventLine{{}}} }
	event := unlisted()
	drop, modeStated := false, false
	row := 0
	const endOfFile = "\x1a" // as DOS marked it
	for text := range strings.Lines(strings.ReplaceAll(textfile.WithLineFeeds(text), endOfFile, "")) {
		row++
		if r.Err != nil {
			break
		}
		text = strings.TrimSpace(text)
		if !strings.Contains(text, "SOURCE FILE:") { // a list pasted from a page has no-break spaces, but so may a path
			text = strings.ReplaceAll(text, "\u00a0", " ")
		}
		fields := eventRegexp.FindStringSubmatch(text)
		if fields == nil {
			key, value, _ := strings.Cut(strings.TrimLeft(text, "* \t"), ":")
			key, value = strings.ToUpper(strings.TrimSpace(key)), strings.TrimSpace(value)
			switch marker := resolveMarkerRegexp.FindStringSubmatch(text); {
			case text == "":
			case marker != nil:
				parseResolveMarker(r, &list, event, row, marker)
			case eventLikeRegexp.MatchString(text):
				r.Fail("line %d is not an event, which has a number, a reel, channels, an edit type and four timecodes: %.100q", row, text)
			case commentedEventRegexp.MatchString(text):
				r.Lost.Add(lostUnread, text)
				event = unlisted()
			case key == "FCM":
				drop = strings.HasPrefix(strings.ToUpper(value), "DROP")
				if !modeStated && len(list.events) == 0 {
					list.drop = drop
					modeStated = true
				}
			default:
				parseNote(r, &list, event, row, text, key, value)
			}
			continue
		}
		line := newEventLine(row, fields, drop)
		for _, label := range fields[6:] {
			frame, _ := strconv.ParseInt(label[strings.LastIndexAny(label, ":;.,")+1:], 10, 64) // the pattern admits only digits
			list.lastFrame = max(list.lastFrame, frame)
		}
		list.drop = list.drop || len(list.events) == 0 && strings.Contains(line.recordIn, ";")
		r.CountItems(1)
		if !line.isTransition() {
			event = &listEvent{}
			list.events = append(list.events, event)
		} else if len(event.lines) > 1 || event.lines[0].number != line.number {
			r.Fail("line %d: event %s is a transition, but the line before it is not the same event's outgoing source", row, line.number)
		}
		event.lines = append(event.lines, line)
	}
	if len(list.events) == 0 {
		r.Fail("it holds no timeline: no line is a CMX 3600 event")
	}
	list.events = slices.DeleteFunc(list.events, (*listEvent).isMarkerOnly)
	return list
}

// newEventLine takes the submatches of eventRegexp.
func newEventLine(row int, fields []string, drop bool) *eventLine {
	return &eventLine{
		row:       row,
		number:    strings.ToUpper(fields[1]),
		reel:      fields[2],
		channels:  strings.ToUpper(fields[3]),
		edit:      strings.ToUpper(fields[4]),
		frames:    fields[5],
		sourceIn:  fields[6],
		sourceOut: fields[7],
		recordIn:  fields[8],
		recordOut: fields[9],
		drop:      drop,
	}
}

// parseResolveMarker reads the line that Resolve writes under an event: a note, a colour, a name and a length.
func parseResolveMarker(r *model.Reader, list *editList, event *listEvent, row int, fields []string) {
	at := event.lines[0].recordIn
	if at == "" {
		r.Fail("line %d is a marker, but no event before it gives its time", row)
	}
	if r.CountItems(1) {
		r.Lost.AddIf(fields[2] != "Blue", "the colours of markers", fields[3])
		event.hasMarker = true
		note := strings.TrimLeft(fields[1], "* ")
		list.listMarkers = append(list.listMarkers, listMarker{row: row, at: at, name: fields[3], note: note, frames: fields[4]})
	}
}

// isMarkerOnly reports whether the event is there just to give a marker its time, and so names no clip.
func (e *listEvent) isMarkerOnly() bool {
	line := e.lines[0]
	return e.hasMarker && len(e.lines) == 1 && line.name == "" && line.file == "" && (line.reel == "001" || line.sourceIn == line.recordIn)
}

func (l *eventLine) isTransition() bool { return l.edit[0] == 'D' || l.edit[0] == 'W' }

func (l *eventLine) isBlack() bool {
	reel := strings.ToUpper(l.reel)
	return reel == "BL" || reel == "BLK" || reel == "BLACK"
}

// parseNote reads a line that is about the list or the last event.
func parseNote(r *model.Reader, list *editList, event *listEvent, row int, text, key, value string) {
	first, last := event.lines[0], event.lines[len(event.lines)-1]
	if first.isBlack() {
		first = last
	} else if last.isBlack() && key != "TO CLIP NAME" {
		last = first
	}
	switch word := strings.ToUpper(strings.Fields(text)[0]); {
	case key == "TITLE":
		list.title = value
	case key == "FRAME RATE":
		list.statedRate = value
	case key == "FROM CLIP NAME":
		first.name = value
	case key == "TO CLIP NAME":
		last.name = value
	case key == "FROM CLIP" || key == "FROM FILE" || key == "OTIO REFERENCE FROM":
		first.file = value
	case key == "SOURCE FILE" || key == "TO CLIP" || key == "TO FILE" || key == "OTIO REFERENCE TO":
		last.file = value
	case key == "CUT AT":
		event.cut = value
	case key == "LOC":
		if fields := locatorRegexp.FindStringSubmatch(value); fields != nil && r.CountItems(1) {
			list.listMarkers = append(list.listMarkers, listMarker{row: row, at: fields[1], name: fields[3]})
		} else {
			r.Lost.Add(lostUnread, text)
		}
	case word == "M2":
		parseMotion(r, event, row, text)
	case word == "AUD" && last.channels == "NONE":
		last.channels = "A" + strings.Fields(text + " 3")[1]
	case effectRegexp.MatchString(key):
		r.Lost.Add(model.LostEffects, key)
	default:
		r.Lost.AddIf(timecodeRegexp.MatchString(text) && word != "SPLIT:", lostUnread, text)
	}
}

// parseMotion gives a speed to the line of an event that has its reel, and if possible its timecode too.
func parseMotion(r *model.Reader, event *listEvent, row int, text string) {
	fields := motionRegexp.FindStringSubmatch(text)
	if fields == nil {
		r.Fail("line %d is not a speed, which has M2, a reel, frames a second and a timecode: %.100q", row, text)
		return
	}
	best, bestScore := event.lines[0], -1
	for _, line := range event.lines {
		score := 0
		sameTime := model.WithDropSeparator(line.sourceIn, false) == model.WithDropSeparator(fields[3], false)
		for _, holds := range []bool{line.reel == fields[1], sameTime, line.speed == ""} {
			score *= 2
			if holds {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = line, score
		}
	}
	best.speed, best.speedStart = fields[2], fields[3]
}
