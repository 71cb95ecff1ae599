// Package fault gives errors a stable code that programs can act on.
package fault

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"
)

// Code names a kind of failure. Codes are part of the public interface.
type Code string

const (
	InvalidArgument Code = "invalid_argument"
	NotFound        Code = "not_found"
	Exists          Code = "already_exists"
	OutOfRange      Code = "out_of_range"
	Overlap         Code = "overlap"
	InUse           Code = "in_use"
	Locked          Code = "track_locked"
	NothingToDo     Code = "nothing_to_do"
	Stale           Code = "stale_revision"
	NoProject       Code = "no_project"
	OtherProject    Code = "project_switched"
	ReadOnly        Code = "read_only"
	ChangedOnDisk   Code = "changed_on_disk"
	Busy            Code = "project_busy"
	Damaged         Code = "project_damaged"
	TooNew          Code = "project_too_new"
	BadMedia        Code = "bad_media"
	Offline         Code = "media_offline"
	NoFFmpeg        Code = "ffmpeg_missing"
	RenderFailed    Code = "render_failed"
	ServiceFailed   Code = "service_failed"
	ContentRefused  Code = "content_refused"
	NeedsQuote      Code = "quote_needed"
	OverBudget      Code = "over_budget"
	DiskFull        Code = "disk_full"
	Denied          Code = "permission_denied"
	NoEngine        Code = "engine_unavailable"
	AccessOff       Code = "access_off"
	NotSignedIn     Code = "not_signed_in"
	Cancelled       Code = "cancelled"
	Timeout         Code = "timeout"
	Internal        Code = "internal"
)

// Error says what went wrong and what would work.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	hint    Hint
}

func (e *Error) Error() string { return e.Message }

// New returns an error with a formatted message.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid is New for the commonest failure: an argument or a file that will not do.
func Invalid(format string, args ...any) error { return New(InvalidArgument, format, args...) }

// From gives any error a code, keeping its whole message.
func From(err error) *Error {
	message, code := err.Error(), Internal
	if coded, ok := errors.AsType[*Error](err); ok {
		return &Error{Code: coded.Code, Message: message, hint: coded.hint}
	}
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		code, message = DiskFull, "the disk is full ("+message+"); free some space and try again"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		code = Denied
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		code = NotFound
	case errors.Is(err, syscall.ENAMETOOLONG), errors.Is(err, syscall.EINVAL):
		code = InvalidArgument
	case errors.Is(err, context.Canceled):
		code = Cancelled
	case errors.Is(err, context.DeadlineExceeded):
		code = Timeout
	}
	return &Error{Code: code, Message: message}
}

// Is reports whether err has the code.
func Is(err error, code Code) bool { return err != nil && From(err).Code == code }
