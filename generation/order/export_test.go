package order

// BeforeEachWrite returns a store that calls a function before each of its writes.
func (s Store) BeforeEachWrite(do func()) Store {
	s.beforeWrite = do
	return s
}

// LockPath is the file whose lock is the claim on an order.
func (s Store) LockPath(o Order) string { return s.folder(o.Job) + lockExt }
