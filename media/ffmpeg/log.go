package ffmpeg

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// logParser keeps the first errors that ffmpeg reports, where the cause is. Its lesser messages are read only for signs of damage.
type logParser struct {
	errors                       []string
	diskFull, concealed, corrupt bool
	undecodable                  []int
	// lacksReference is set once an HEVC picture has referred to one that was never decoded, as those before a key frame do.
	lacksReference bool
	// belowError is set from a line that is marked as less than an error, until one is marked otherwise.
	belowError bool
	line       []byte
}

var (
	logAddress = regexp.MustCompile(` @ (0x)?[0-9a-fA-F]+\]`)
	logLevel   = regexp.MustCompile(`\[(info|warning|error|fatal|panic)\]:? `)
	// decodingError is worded one way by ffmpeg 5 and another by later versions.
	decodingError = regexp.MustCompile(`(?:Error while decoding stream #(\d+):|^\[[av]ist#(\d+):.*(?:Error submitting packet to decoder|Decoding error))`)
	// concealment is ffmpeg's word for any frame that a decoder has flagged, and the words of decoders that do not always flag one.
	// Their other errors will not do: a seek into an open GOP, or a camera's odd metadata, gives those too.
	concealment = regexp.MustCompile(strings.Join([]string{
		`corrupt decoded frame`,
		`\] (concealing \d+ DC|error while decoding MB)`, // H.264 and the older MPEGs
		`\] (The cu_qp_delta|CABAC_MAX_BIN)`,             // HEVC
		`\] error y=\d+ x=`,                              // JPEG
	}, "|"))
	// skippedSlice has the types of HEVC's slices.
	skippedSlice = regexp.MustCompile(`\] Skipping invalid undecodable NALU: (1?\d|2[01])\b`)
	// corruption leaves out MPEG-TS's "Packet corrupt", which is also said wherever two whole segments were joined.
	corruption = regexp.MustCompile(strings.Join([]string{
		`invalid as first byte of an EBML number|indicated by an EBML number's first byte`, // Matroska
		`exceeds containing master element|\] Invalid track number`,
		`\] CRC mismatch!`,    // Ogg
		`\] CRC error at PTS`, // FLAC
	}, "|"))
)

func (l *logParser) Write(p []byte) (int, error) {
	l.line = eachLine(append(l.line, p...), l.read)
	return len(p), nil
}

func (l *logParser) read(line string) {
	const maxErrors, maxLength = 4, 1024
	if level := logLevel.FindStringSubmatch(line); level != nil {
		line = strings.Replace(line, level[0], "", 1)
		l.belowError = level[1] == "info" || level[1] == "warning"
	}
	l.lacksReference = l.lacksReference || strings.Contains(line, "] Could not find ref with POC")
	l.concealed = l.concealed || concealment.MatchString(line) || !l.lacksReference && skippedSlice.MatchString(line)
	if l.belowError {
		return
	}
	l.corrupt = l.corrupt || corruption.MatchString(line)
	l.diskFull = l.diskFull || strings.Contains(line, "No space left on device") || strings.Contains(line, "quota exceeded")
	if match := decodingError.FindStringSubmatch(line); match != nil {
		if input, _ := strconv.Atoi(match[1] + match[2]); !slices.Contains(l.undecodable, input) {
			l.undecodable = append(l.undecodable, input)
		}
	}
	line = strings.TrimSpace(logAddress.ReplaceAllString(line[:min(len(line), maxLength)], "]"))
	if line != "" && len(l.errors) < maxErrors && !slices.Contains(l.errors, line) {
		l.errors = append(l.errors, line)
	}
}

// summary is for when the program has ended, perhaps in the middle of a line.
func (l *logParser) summary() string {
	l.read(string(l.line))
	return strings.Join(l.errors, "; ")
}

func (l *logParser) warnings() Warnings {
	summary := l.summary() // which reads the last line
	return Warnings{Summary: summary, Undecodable: l.undecodable, Concealed: l.concealed, Corrupt: l.corrupt}
}
