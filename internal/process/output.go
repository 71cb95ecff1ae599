package process

import (
	"bytes"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"caskfilm/internal/fault"
)

// Output runs a program, bound to this process, and returns what it printed. Its last complaints are in the error.
func Output(ctx context.Context, program string, args ...string) ([]byte, error) {
	var out, complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = &out, &complaints
	cmd.WaitDelay = 5 * time.Second
	err := RunBound(cmd)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		lines := strings.Split(strings.TrimSpace(complaints.String()), "\n")
		last := strings.Join(lines[max(len(lines)-3, 0):], "; ")
		return nil, fault.New(fault.RenderFailed, "%s failed (%v): %.400s", filepath.Base(program), err, last)
	}
	return out.Bytes(), nil
}
