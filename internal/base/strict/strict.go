// Package strict reads the fields of a JSON object, and names the first fault by its path.
// encoding/json alone would let in nulls, and names in the wrong case.
package strict

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// The kinds of fault. Test for them with errors.Is.
var (
	ErrSyntax   = errors.New("not JSON")
	ErrInvalid  = errors.New("invalid")
	ErrTooLarge = errors.New("too large")
)

type fault struct {
	kind    error
	message string
}

func (f fault) Error() string { return f.message }
func (f fault) Unwrap() error { return f.kind }

// Object keeps the first fault, so that a caller can read every field and then ask once.
type Object struct {
	path   string // such as "pairs[2]."
	fields map[string]json.RawMessage
	err    error
	// loose lets a null stand for a field that is left out, and passes over fields that nothing reads.
	loose bool
}

// Loose returns an object of some fields that is, with those inside it, as lenient as a table is: it may have other
// fields, and empty ones. A field that is read must still be well formed.
func Loose(fields map[string]json.RawMessage) *Object {
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	return &Object{fields: fields, loose: true}
}

// Parse reads a whole document, which messages call by a name.
func Parse(content []byte, name string) *Object {
	o := &Object{}
	err := json.Unmarshal(content, &o.fields)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		o.Fail(fault{ErrSyntax, fmt.Sprintf("%s is not JSON: %v, at byte %d", name, syntax, syntax.Offset)})
	} else if err != nil || o.fields == nil {
		o.Fail(fault{ErrInvalid, name + " must be an object"})
	}
	return o
}

// Item reads one that List has returned.
func (o *Object) Item(content json.RawMessage, list string, i int) *Object {
	name := fmt.Sprintf("%s%s[%d]", o.path, list, i)
	item := Parse(content, name)
	if o.loose && item.err == nil {
		item = Loose(item.fields)
	}
	item.path = name + "."
	return item
}

// Fail records an error, unless there is one already.
func (o *Object) Fail(err error) {
	if o.err == nil {
		o.err = err
	}
}

// Invalid records a fault, whose message starts with a field's name.
func (o *Object) Invalid(format string, args ...any) {
	o.Fail(fault{ErrInvalid, o.path + fmt.Sprintf(format, args...)})
}

// Err returns the first fault so far.
func (o *Object) Err() error { return o.err }

// Has reports whether a field is there, and has not been read.
func (o *Object) Has(name string) bool { return o.fields[name] != nil }

// Optional decodes a field, and reports whether it was there and well formed.
func (o *Object) Optional(name string, into any, shape string) bool {
	value, ok := o.fields[name]
	delete(o.fields, name)
	if ok && (string(value) == "null" || json.Unmarshal(value, into) != nil) {
		o.Invalid("%s must be %s", name, shape)
		return false
	}
	return ok
}

// NotZero decodes an optional field whose zero value stands for its absence, and so may not be sent.
func NotZero[T comparable](o *Object, name string, into *T, shape string) {
	var zero T
	if o.Optional(name, into, shape) && *into == zero && (!o.loose || fmt.Sprint(zero) != "") {
		o.Invalid("%s must be %s", name, shape)
	}
}

// Required decodes a field that must be there.
func (o *Object) Required(name string, into any, shape string) {
	if !o.Optional(name, into, shape) {
		o.Invalid("%s is missing", name)
	}
}

// AtMost refuses a count that is over its limit.
func (o *Object) AtMost(count, limit int, field, unit string) {
	if count > limit {
		o.Fail(fault{ErrTooLarge, fmt.Sprintf("%s%s has %d %s, and the limit is %d", o.path, field, count, unit, limit)})
	}
}

// List returns an optional list's items. It stops at the limit, since a document can hold half a million tiny ones.
func (o *Object) List(name string, limit int) (items []json.RawMessage) {
	var list json.RawMessage
	if !o.Optional(name, &list, "a list") || o.err != nil {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(list))
	if start, _ := decoder.Token(); start != json.Delim('[') {
		o.Invalid("%s must be a list", name)
		return nil
	}
	for decoder.More() {
		var item json.RawMessage
		if len(items) == limit || decoder.Decode(&item) != nil {
			o.Fail(fault{ErrTooLarge, fmt.Sprintf("%s%s has more items than the limit of %d", o.path, name, limit)})
			return nil
		}
		items = append(items, item)
	}
	return items
}

// Need records a fault if a field is not there.
func (o *Object) Need(name string) {
	if !o.Has(name) {
		o.Invalid("%s is missing", name)
	}
}

// Strings reads an optional list of them.
func (o *Object) Strings(name string, limit int) (texts []string) {
	for i, raw := range o.List(name, limit) {
		field, text := fmt.Sprintf("%s[%d]", name, i), ""
		o.fields[field] = raw
		o.Required(field, &text, "a string")
		texts = append(texts, text)
	}
	return texts
}

// Each reads an optional list of objects. A fault in one is o's.
func (o *Object) Each(name string, limit int, read func(*Object)) {
	for i, raw := range o.List(name, limit) {
		item := o.Item(raw, name, i)
		read(item)
		if err := item.Finish(); err != nil {
			o.Fail(err)
		}
	}
}

// Finish returns the first fault, counting a field that nothing has read as one.
func (o *Object) Finish() error {
	if len(o.fields) > 0 && !o.loose {
		o.Invalid("%.64s is not a field of this request", slices.Min(slices.Collect(maps.Keys(o.fields))))
	}
	return o.err
}
