package quantity_test

import (
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/lexical/quantity"
	"github.com/paraphrased/paraphrased/internal/nlp/token"
)

func read(t *testing.T, text string) quantity.Quantity {
	tokens := token.Sentences(text)[0].Tokens
	q, length := quantity.Read(tokens)
	if length != len(tokens) {
		t.Errorf("%q: read %d of %d tokens", text, length, len(tokens))
	}
	return q
}

func TestEqual(t *testing.T) {
	for _, comparison := range []string{
		"4 kg = four kilograms", "2 m = 200cm", "1,200 = 1200", ".5 = 1/2", "50% = half", "5% = five per cent",
		"1.5V = 1500 millivolts", "1 hour = 60 min", "0 °C = 32 degrees Fahrenheit", "100 °C = 373.15 K",
		"1 inch = 2.54 cm",
		"36 km/h = 10 meters per second", "9.8 m/s^2 = 9.8 m/s²", "3 x 10^8 = 300 million", "two hundred and six = 206",
		"twenty-four = two dozen", "$5 = five dollars", "minus two = -2", "1 1/2 = one point five", "two thirds = 2/3",
		"1 cm3 = 1 mL", "4 = 4 kg", "0 m = 0 km", "1 MW = 1000 kW", "two thousand five hundred = 2500",
		"an hour and a half = 90 minutes", "two and a half metres = 250 cm", "once = 1", "once ≠ twice",
		"4 kg ≠ 4 g", "2 ≠ -2", "1919 ≠ 1991", "1000 m ≠ 1001 m", "5 m ≠ 5 s", "1 mW ≠ 1 MW", "20 m/s ≠ 20 km/h",
		"0 °C ≠ 0 K",
		"8 out of 10 = 80%", "one in four = 0.25", "10 000 = 10000", "eighteen fifteen = 1815",
		"nineteen oh five = 1905",
		"two point seven one = 2.71", "£1.20 = 120p", "£5 = five pounds", "2 dollars and 5 cents = $2.05",
		"1 h 30 min = 90 minutes",
		"250 mcg = 0.25 mg", "47 uF = 47 microfarads", "8 MB ≠ 8 Mb", "8 Mb = 8 megabits", "2 MΩ ≠ 2 mΩ", "6:2 = 3:1",
		"3:1 ≠ 1:3",
		"4 July 1776 = July 4th, 1776", "1776-07-04 = 4th of July 1776", "25/12/1066 = Dec 25 1066",
		"4 July 1776 ≠ 4 June 1776", "03/04/2020 = 4 March 2020", "03/04/2020 ≠ 5 March 2020", "4 July 1776 = 1776",
		"7:05 pm = 19:05", "7:05 am ≠ 19:05", "half past two = 2:30", "quarter to one = 12:45", "6 pm = six o'clock",
		"12 am = 0:00",
		"31 BC = 31 B.C.E", "31 BC ≠ AD 31", "18th century = 1700s", "18th century ≠ 1800s",
		"two and a half million = 2,500,000", "$0.40 = 40c", "2.2k ohms = 2200 Ω", "$20k = 20,000 dollars",
		"10^4 = 10000", "300 K ≠ 300000",
		"noon = 12 pm", "midnight ≠ midday", "3,5 kg = 3500 g", "4 euros 20 = €4.20",
		"10 Mbps = 10 megabits per second", "10 Mbps ≠ 10 MBps",
		"two pounds and ten pence = £2.10", "1st ≠ 2nd", "-2 1/2 = -2.5", "60 W = 60 J/s", "60 W ≠ 60 J",
		"20 Hz = twenty cycles per second", "3 m s^-2 = 3 m/s^2", "5 ms^-1 = 18 km/h", "2 kWh = 7.2 MJ",
		"3 N m = 3 Nm", "3 Nm ≠ 3 nm",
		"2 C/s = 2 A", "4 J/(kg K) = 4 J/kg/K", "1 dm3 = 1 litre", "1 km ≠ 1001 m",
	} {
		a, b, equal := strings.Cut(comparison, " = ")
		if !equal {
			a, b, _ = strings.Cut(comparison, " ≠ ")
		}
		if x, y := read(t, a), read(t, b); x.Equal(y) != equal || y.Equal(x) != equal {
			t.Errorf("want %s, but they read as %v and %v", comparison, x, y)
		}
	}
}

func TestWhatIsNoNumber(t *testing.T) {
	for _, text := range []string{"a cat", "infinity", "nan", "1/0", "1e999", "$", "minus"} {
		if q, length := quantity.Read(token.Sentences(text)[0].Tokens); length != 0 {
			t.Errorf("%q reads as %v", text, q)
		}
	}
}
