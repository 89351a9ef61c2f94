package exercise

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/internal/lexical/options"
	"github.com/paraphrased/paraphrased/internal/lexical/scheme"
	"github.com/paraphrased/paraphrased/internal/nlp/markup"
)

// Bounds on the reading of a scheme.
const (
	// longestScheme is in bytes. A longer text is left as it is.
	longestScheme = 2000
	// mostWordings bounds the variants that are read out of slashes and brackets. It limits nothing that was written.
	mostWordings, mostVariantsEach = 64, 12
)

// ReadScheme returns the exercise with the notation of mark schemes read out of its references and marking notes: notes
// such as "allow" and "do not accept", slashes, optional words, lists and shorthand. They become references, Wordings,
// Reject, Ignore, Points and Require. Only the notes that it cannot read stay in MarkingNotes.
//
// Parse calls it, and so does the pipeline. Reading its result again changes nothing.
func (e Exercise) ReadScheme() Exercise {
	r := schemeReader{Exercise: e.Numbered()}
	r.question = r.plain(e.Question)
	var notes []scheme.Note
	if len(e.MarkingNotes) <= longestScheme && len(e.References) <= mostWordings {
		notes = scheme.Notes(r.plain(e.MarkingNotes))
	}
	written := len(notes)
	notes = append(notes, r.splitList(notes)...)
	for i := range r.References {
		r.readReference(i)
	}
	own := r.unread
	r.unread = nil
	for _, n := range notes {
		r.place(n)
	}
	if len(r.unread) != written || len(notes) > written {
		r.MarkingNotes = r.write(strings.Join(r.unread, "\n"))
	}
	if own != nil {
		r.MarkingNotes = strings.TrimSpace(r.MarkingNotes + "\n" + r.write(strings.Join(own, "\n")))
	}
	r.addVariants()
	return r.Exercise
}

// schemeReader is an exercise whose scheme is being read.
type schemeReader struct {
	Exercise
	question string
	// unread has the notes that are left for a language model.
	unread []string
	// listed is set if the references were one list.
	listed bool
}

// plain returns one of the exercise's texts as the notation is read in it.
func (r *schemeReader) plain(text string) string {
	if r.Format == HTML {
		text = markup.Plain(text, true)
	}
	return strings.ReplaceAll(text, "\u00a0", " ")
}

// write undoes plain.
func (r *schemeReader) write(text string) string {
	if r.Format == HTML {
		return markup.AsHTML(text)
	}
	return text
}

func isRead(r Reference, text string) bool {
	return r.Match != MatchExact && len(text) <= longestScheme
}

// expectations returns their places.
func (r *schemeReader) expectations() (places []int) {
	for i, reference := range r.References {
		if !reference.Misconception {
			places = append(places, i)
		}
	}
	return places
}

// splitList gives each item a reference of its own, if the only expectation is a list. Beside other expectations,
// Require could not say which items count together. It returns the notes that are about the whole list.
func (r *schemeReader) splitList(notes []scheme.Note) []scheme.Note {
	places := r.expectations()
	if len(places) != 1 {
		return nil
	}
	whole := r.References[places[0]]
	text := r.plain(whole.Text)
	pointEach := scheme.IsBulleted(text, int(cmp.Or(r.MaxPoints, whole.Points))) ||
		slices.ContainsFunc(notes, func(n scheme.Note) bool { return n.Kind == scheme.Each || n.Kind == scheme.Any && n.Number > 1 })
	list, ok := scheme.ReadList(text, pointEach)
	ticked := func(e Example) bool { return slices.Contains(e.Stated, whole.ID) }
	if !ok || !isRead(whole, text) || slices.ContainsFunc(r.Examples, ticked) {
		return nil
	}
	if i := slices.IndexFunc(notes, func(n scheme.Note) bool { return n.Kind == scheme.Any }); i >= 0 && list.Require == len(list.Items) {
		list.Require = min(list.Require, int(notes[i].Number))
	}
	var items []Reference
	for n, item := range slices.Concat(list.Items, whole.Wordings) {
		reference := whole
		reference.ID, reference.Text, reference.Wordings = whole.ID+"."+strconv.Itoa(n+1), item, nil
		if reference.Points = 0; whole.Points != 1 { // One point is the default, and says nothing of the list.
			reference.Points = whole.Points / float64(list.Require)
		}
		if n < len(list.Items) {
			reference.Text = r.write(item)
		}
		items = append(items, reference)
	}
	r.References, r.listed = slices.Replace(r.References, places[0], places[0]+1, items...), true
	if r.Require <= 1 {
		r.Require = list.Require
	}
	return list.Notes
}

// readReference takes the notes out of a reference's own texts.
func (r *schemeReader) readReference(place int) {
	reference := &r.References[place]
	var notes []scheme.Note
	split := func(text string) string {
		if !isRead(*reference, text) {
			return text
		}
		answer, own := scheme.Split(r.plain(text))
		if notes = append(notes, own...); answer == r.plain(text) {
			return text
		}
		return r.write(answer)
	}
	reference.Text, reference.Wordings = split(reference.Text), slices.Clone(reference.Wordings)
	for i, wording := range reference.Wordings {
		reference.Wordings[i] = split(wording)
	}
	for _, n := range notes {
		if !r.apply(n, reference) {
			r.unread = append(r.unread, "For “"+r.plain(reference.Text)+"”: "+n.Text)
		}
	}
}

// apply follows a note on one reference, and reports whether it could.
func (r *schemeReader) apply(n scheme.Note, to *Reference) bool {
	text := r.plain(to.Text)
	switch n.Kind {
	case scheme.Allow:
		for _, phrase := range r.allowed(n, text) {
			r.addWording(to, phrase)
		}
	case scheme.Reject:
		to.Reject = r.with(to.Reject, n.Phrases...)
	case scheme.Ignore:
		to.Ignore = r.with(to.Ignore, n.Phrases...)
	case scheme.Reverse: // Where it cannot be reversed, the readers may still see that the two are the same.
		r.addWording(to, scheme.Reversed(text))
	case scheme.Worth:
		if to.Points == 0 && n.Number != 1 {
			to.Points = n.Number
		}
	default:
		return n.Kind == scheme.Any && (int(n.Number) == r.Required() || r.listed)
	}
	return true
}

// allowed returns the wordings that a note allows for a text.
func (r *schemeReader) allowed(n scheme.Note, text string) (wordings []string) {
	if at := indexOfWords(text, n.For); at != nil {
		for _, phrase := range n.InPlace() {
			wordings = append(wordings, text[:at[0]]+phrase+text[at[1]:])
		}
		return wordings
	}
	for _, phrase := range n.Phrases {
		wordings = append(wordings, scheme.Allowed(phrase, text))
	}
	return wordings
}

// indexOfWords returns where a text has some words, in any case, or nil.
func indexOfWords(text, words string) []int {
	if words == "" {
		return nil
	}
	pattern, err := regexp.Compile(`(?i)\b` + regexp.QuoteMeta(words) + `\b`)
	if err != nil { // They are not UTF-8.
		return nil
	}
	return pattern.FindStringIndex(text)
}

// with returns a list with those of some plain texts that it lacks.
func (r *schemeReader) with(list []string, texts ...string) []string {
	for _, text := range texts {
		if text = r.write(text); text != "" && !slices.Contains(list, text) {
			list = append(slices.Clip(list), text)
		}
	}
	return list
}

func (r *schemeReader) addWording(to *Reference, text string) {
	if text != r.plain(to.Text) {
		to.Wordings = r.with(to.Wordings, text)
	}
}

// place follows a note that is about the whole exercise.
func (r *schemeReader) place(n scheme.Note) {
	places := r.expectations()
	read := len(places) > 0
	switch {
	case !read:
	case n.Kind == scheme.Any:
		if read = int(n.Number) <= len(places) && (r.Require == 0 || r.Require == int(n.Number)); read {
			r.Require = int(n.Number)
		}
	case n.Kind == scheme.Each:
		if r.Require == 0 && len(places) > 1 && r.MaxPoints == float64(int(r.MaxPoints)) {
			r.Require = min(len(places), cmp.Or(int(r.MaxPoints), len(places)))
		}
		read = len(places) > 1 && r.Worth() == float64(r.Required())
	case n.Kind == scheme.AnswerAlone:
		read = n.Number == 0 || n.Number == r.Worth()
		for i := 0; read && r.Required() > 1 && i < len(places)-1; i++ {
			r.addWording(&r.References[places[i]], r.plain(r.References[places[len(places)-1]].Text))
		}
	case n.Kind == scheme.Worth:
		if read = r.MaxPoints == 0 || r.MaxPoints == n.Number; read {
			r.MaxPoints = n.Number
		}
	case n.Kind == scheme.Unread:
		read = false
	default:
		read = r.placePhrases(n, places)
	}
	if !read {
		r.unread = append(r.unread, n.Text)
	}
}

// placePhrases gives each of a note's phrases to the expectations that it is about, and reports whether it could tell.
func (r *schemeReader) placePhrases(n scheme.Note, places []int) bool {
	about := func(test func(text string) bool) []int {
		return slices.DeleteFunc(slices.Clone(places), func(i int) bool { return !test(r.plain(r.References[i].Text)) })
	}
	targets := about(func(text string) bool { return indexOfWords(text, n.For) != nil })
	switch {
	case int(n.Number) > len(places):
		return false
	case n.Number > 0:
		targets = places[int(n.Number)-1:][:1]
	case len(places) == 1 || n.Kind != scheme.Allow && (n.Kind != scheme.Reject || r.Required() == 1):
		targets = places
	}
	for _, i := range targets {
		r.apply(n, &r.References[i])
	}
	all := true
	for i := 0; i < len(n.Phrases) && len(targets) == 0; i++ {
		phrase, one := n.Phrases[i], scheme.Note{Kind: n.Kind, Phrases: n.Phrases[i : i+1]}
		related := about(func(text string) bool { return scheme.ShareAWord(text, phrase, r.question) })
		switch {
		case n.Kind == scheme.Reject && len(related) == 0: // It cannot spoil an idea that it has nothing to do with.
			one.Kind, related = scheme.Ignore, places
		case n.Kind == scheme.Reject || len(related) == 1:
		case len(about(func(text string) bool { return scheme.NamesSubstance(text, phrase) })) > 0:
			related = nil // The readers take a formula and its name for the same.
		case r.Required() == 1:
			related = places[:1]
		case r.Required() < len(places) && len(related) == 0: // It is one more to choose from.
			last := r.References[places[len(places)-1]]
			last.ID, last.Text, last.Wordings = last.ID+"."+strconv.Itoa(len(r.References)+1), r.write(phrase), nil
			r.References = append(r.References, last)
		default:
			all, related = false, nil
		}
		for _, place := range related {
			r.apply(one, &r.References[place])
		}
	}
	return all
}

// addVariants adds the wordings that each text stands for by its slashes, brackets, short forms and letters.
func (r *schemeReader) addVariants() {
	spare, listed := mostWordings, options.Read(r.question)
	for _, reference := range r.References {
		spare -= 1 + len(reference.Wordings)
	}
	for i := range r.References {
		reference := &r.References[i]
		for n := -1; n < len(reference.Wordings); n++ {
			text := reference.Text
			if n >= 0 {
				text = reference.Wordings[n]
			}
			if !isRead(*reference, text) {
				continue
			}
			if text = r.plain(text); listed.MeaningOf(text).Possible != 0 {
				continue // Without its label, "B) C" would name another option too.
			}
			for _, variant := range append(scheme.Variants(text, r.question), scheme.SpeltOut(text, r.question), listed.TextOf(text)) {
				if before := len(reference.Wordings); spare > 0 && before < mostVariantsEach {
					r.addWording(reference, variant)
					spare -= len(reference.Wordings) - before
				}
			}
		}
	}
}

// Notes returns a line for each list that a reference has beside its text, as a mark scheme would say it.
func (r Reference) Notes() (lines []string) {
	for i, list := range [][]string{r.Wordings, r.Reject, r.Ignore} {
		if len(list) > 0 {
			lines = append(lines, []string{"allow: ", "do not accept: ", "ignore: "}[i]+strings.Join(strings.Fields(strings.Join(list, "; ")), " "))
		}
	}
	return lines
}
