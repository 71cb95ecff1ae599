package ffmpeg

import (
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// Extradata returns what a container holds for setting up a stream's decoder, or nil if it holds nothing.
func Extradata(ctx context.Context, input Input, stream int) (data []byte, err error) {
	var out bytes.Buffer
	args := input.With(Options{
		"v": "error", "of": "default=nw=1:nk=1", "nofind_stream_info": "",
		"select_streams": strconv.Itoa(stream), "show_entries": "stream=extradata", "show_data": "",
	}).args()
	if _, err := ffprobe.run(ctx, Command{Args: args, Stdout: &out}); err != nil {
		return nil, err
	}
	// Each line is an offset and a colon, sixteen bytes in eight groups, and the same as text.
	const groups = 8 * len(" 0000")
	for line := range strings.Lines(out.String()) {
		_, digits, _ := strings.Cut(line, ":")
		data, err = hex.AppendDecode(data, []byte(strings.ReplaceAll(digits[:min(len(digits), groups)], " ", "")))
		if err != nil {
			return nil, fmt.Errorf("ffprobe's dump of the extradata cannot be read: %w", err)
		}
	}
	return data, nil
}
