package schema

import "bytes"

// WholeNumbers rewrites each number like 31.0 in well-formed JSON as 31. JSON Schema accepts both as integers, and
// pandas and models often write the first, but only the second can be decoded into a Go int.
func WholeNumbers(encoded []byte) []byte {
	if !bytes.Contains(encoded, []byte(".0")) {
		return encoded
	}
	whole := make([]byte, 0, len(encoded))
	inString := false
	for rest := encoded; len(rest) > 0; {
		length := 1
		switch {
		case rest[0] == '"':
			inString = !inString
		case rest[0] == '\\':
			length = 2 // an escaped quote does not end the string
		case rest[0] == '.' && !inString:
			afterZeros := bytes.TrimLeft(rest[1:], "0")
			if len(afterZeros) == 0 || afterZeros[0] < '1' || afterZeros[0] > '9' {
				rest = afterZeros
				continue
			}
		}
		length = min(length, len(rest))
		whole = append(whole, rest[:length]...)
		rest = rest[length:]
	}
	return whole
}
