//go:build !linux

package process

// BeginBulk marks work that nobody is waiting on from moment to moment. Only Linux can be told so.
func BeginBulk() (end func()) { return func() {} }
