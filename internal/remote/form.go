package remote

import (
	"bytes"
	"mime/multipart"
	"net/textproto"
)

// Form is a body in several parts. Writing to memory cannot fail.
type Form struct {
	data  bytes.Buffer
	parts *multipart.Writer
}

// NewForm returns an empty form.
func NewForm() *Form {
	form := &Form{}
	form.parts = multipart.NewWriter(&form.data)
	return form
}

// Field adds a value, unless it is empty.
func (f *Form) Field(name, value string) {
	if value != "" {
		f.parts.WriteField(name, value)
	}
}

// File adds a file.
func (f *Form) File(field, name string, file Body) {
	part, _ := f.parts.CreatePart(textproto.MIMEHeader{
		"Content-Disposition": {multipart.FileContentDisposition(field, name)},
		"Content-Type":        {file.Type},
	})
	part.Write(file.Data)
}

// Body ends the form.
func (f *Form) Body() Body {
	f.parts.Close()
	return Body{Type: f.parts.FormDataContentType(), Data: f.data.Bytes()}
}
