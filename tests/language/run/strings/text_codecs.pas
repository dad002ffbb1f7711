program Codecs;
const Alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
var Freq: array['A'..'Z'] of integer; C: char; S: string; I: integer;

function Base64(const S: string): string;
var I, K: integer; Bits: longint;
begin
  Result := ''; I := 1;
  while I <= length(S) do
  begin
    Bits := 0;
    for K := I to I + 2 do
      if K <= length(S) then Bits := Bits shl 8 + ord(S[K]) else Bits := Bits shl 8;
    for K := 0 to 3 do
      if I + K - 1 <= length(S) then Result += Alphabet[(Bits shr (18 - 6 * K)) and 63 + 1] else Result += '=';
    inc(I, 3);
  end;
end;

function RunLengths(S: string): string;
var I, Run: integer; Number: string[3];
begin
  Result := ''; Run := 0;
  for I := 1 to length(S) do
  begin
    inc(Run);
    if (I = length(S)) or (S[I] <> S[I + 1]) then begin str(Run, Number); Result := Result + Number + S[I]; Run := 0 end;
  end;
end;

procedure Vigenere(var Text: string; Key: string; Sign: shortint);
var I: byte;
begin
  for I := 1 to length(Text) do
    Text[I] := char((byte(Text[I]) - 65 + Sign * (byte(Key[(I - 1) mod length(Key) + 1]) - 65) + 26) mod 26 + 65);
end;

function Matches(Pattern, Text: string; P, T: integer): boolean;
begin
  if P > length(Pattern) then Matches := T > length(Text)
  else if Pattern[P] = '*' then
    Matches := Matches(Pattern, Text, P + 1, T) or (T <= length(Text)) and Matches(Pattern, Text, P, T + 1)
  else Matches := (T <= length(Text)) and (Pattern[P] in ['?', Text[T]]) and Matches(Pattern, Text, P + 1, T + 1);
end;

begin
  writeln(Base64('Pascal!'), ' ', Base64('NES'), ' ', RunLengths('aaaaaaaaaaaabccc'));
  S := 'ATTACKATDAWN';
  Vigenere(S, 'LEMON', +1); writeln(S);
  Vigenere(S, 'LEMON', -1); writeln(S);
  for C := 'A' to 'Z' do Freq[C] := 0;
  for I := 1 to length(S) do inc(Freq[S[I]]);
  for C := low(Freq) to high(Freq) do if Freq[C] > 0 then write(C, Freq[C], ' ');
  writeln(Matches('*.p?s', 'a.pas', 1, 1), Matches('a*b', 'acd', 1, 1):6);
end.
