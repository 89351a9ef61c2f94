package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrased/paraphrased/internal/sheet/class"
)

// stillWrong tells a teacher how far she can trust the marks that she has not read.
func stillWrong(graded *class.Class) string {
	unread, likely, atMost, coarse := 0, 0.0, 0, false
	for _, q := range graded.Questions {
		r := q.Review
		unread, likely, atMost = unread+r.Unread, likely+r.ExpectedWrong.Likely, atMost+r.ExpectedWrong.AtMost
		coarse = coarse || r.Unread > 0 && q.Exercise.Step == 0 && q.Exercise.Worth() > 1
	}
	if unread == 0 {
		return "You have read every mark."
	}
	said := fmt.Sprintf("You have not read %d of the students' marks. About %.0f of those are wrong, and at most %d.",
		unread, math.Round(likely), atMost)
	if 3*atMost > unread {
		said += "\nThat limit falls as you mark the first rows of Review, spot checks and all."
	}
	if coarse {
		said += "\nWhere the key has no step, this counts only full marks that are wrongly given or withheld. " +
			"Give step 1 to count every point."
	}
	return said
}

// nextStep is stillWrong, and then which question needs the teacher most.
func nextStep(graded *class.Class, workbook string) string {
	neediest := slices.MaxFunc(graded.Questions, func(a, b *class.Question) int {
		x, y := a.Review.ExpectedWrong, b.Review.ExpectedWrong
		return cmp.Or(cmp.Compare(x.Likely, y.Likely), cmp.Compare(a.Review.Unread, b.Review.Unread))
	})
	if neediest.Review.Unread == 0 && !slices.ContainsFunc(graded.Answers(), (*class.Answer).Doubtful) {
		return stillWrong(graded)
	}
	return fmt.Sprintf("%s\nThe question that needs you next is %.80q, with about %.0f wrong.\n"+
		"Mark the first rows of the Review sheet, save and close it, and run this again with --reviewed %s.",
		stillWrong(graded), neediest.Title, math.Round(neediest.Review.ExpectedWrong.Likely), workbook)
}
