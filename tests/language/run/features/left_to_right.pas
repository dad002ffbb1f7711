{ An operand keeps the value that it had, whatever the operands after it do. }
program LeftToRight;
type
  TBig = record A, B, C, D, E: byte end;
  TText = string[9];
  TLetters = set of char;
  TRow = array[0..4] of byte;
var
  R: TBig;
  S: TText;
  Letters: TLetters;
  Row: TRow;
  Chars: array[1..3] of char;
  P: ^TText;
  Indirect: function: byte;

procedure Reset;
begin
  R.A := 1;
  S := 'old';
  Letters := ['a'];
  Row[1] := 1;
  Chars := 'old';
end;

function Change: byte;
begin
  R.A := 9;
  S := 'new';
  Letters := ['z'];
  Row[1] := 9;
  Chars := 'new';
  Result := 1;
end;

function NewText: TText;
begin
  Change;
  Result := 'new';
end;

function NewLetters: TLetters;
begin
  Change;
  Result := ['z'];
end;

function Spoil(var T: TText): TText;
begin
  T := 'new';
  Result := T;
end;

procedure Show(V: TBig; const T: TText; L: TLetters; Z: byte);
begin
  writeln(V.A, T, 'a' in L, Z);
end;

procedure ShowOpen(Values: array of byte; const Text: array of char; Z: byte);
begin
  writeln(Values[1], Text[0], Z);
end;

procedure Pass(var Values: array of byte; var T: TText);
var
  Own: TText;
begin
  ShowOpen(Values, T, Change);
  Reset;
  write(T = NewText, ' ');
  Own := 'old';
  writeln(Own = Spoil(Own));
end;

begin
  Reset; Show(R, S, Letters, Change);
  Indirect := @Change;
  Reset; Show(R, copy(S, 1, 2), Letters, Indirect());
  Reset; ShowOpen(Row, S, Change);
  Reset; ShowOpen(Row[0..2], Chars, Change);
  Reset; Pass(Row, S);
  Reset; write(S = NewText, ' ');
  Reset; write(S > NewText, ' ');
  Reset; write(Chars = NewText, ' ');
  P := @S;
  Reset; writeln(P^ = NewText);
  Reset; write(pos(S, NewText), ' ');
  Reset; write(pos('l', S, Change), ' ');
  Reset; write(copy(S, Change, 2), ' ');
  Reset; write(S + NewText + S, ' ');
  Reset; writeln(S:Change);
  Reset; write(Letters = NewLetters, ' ');
  Reset; write(Letters <= NewLetters, ' ');
  Reset; writeln('a' in Letters + NewLetters);
  Reset; S := S + NewText; writeln(S);
end.
