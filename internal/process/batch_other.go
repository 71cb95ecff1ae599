//go:build !linux

package process

// BeginBatch marks work that nobody is waiting on from moment to moment. Only Linux can be told so.
func BeginBatch() (end func()) { return func() {} }
