{ A large value parameter keeps its value, by whatever way its argument changes during the call. }
program AliasedValues;
type
  TRow = array[0..3] of byte;
  THolder = record Row: TRow; Name: string[7]; end;
  TEither = record case boolean of false: (Row: TRow); true: (First: byte); end;
  TChange = procedure(Row: TRow; var Part: byte);
  TTotal = function(Values: array of byte): word;
var
  Row: TRow;
  Holder: THolder;
  Either: TEither;
  Text: string[7];
  Number, Other, Third: longword;
  Bytes: TRow absolute Number;
  Pointed: ^TRow;
  Change: TChange;
  Total: TTotal;
  Long: array[0..599] of byte;
  I: word;

procedure ByVariable(Row: TRow; var Part: byte);
begin Part := 9; writeln('variable ', Row[0]); end;

procedure OfString(S: string; var C: char);
begin C := 'x'; writeln('string ', S); end;
procedure PassChar(var C: char);
begin OfString(Text, C); end;

procedure OfRecord(H: THolder; var Row: TRow);
begin Row[0] := 9; writeln('record ', H.Row[0]); end;
procedure PassRow(var Row: TRow);
begin OfRecord(Holder, Row); end;

procedure Outer(var Part: byte);
  procedure Inner(Row: TRow);
  begin Part := 9; writeln('nested ', Row[0]); end;
begin Inner(Row); end;

procedure OfVariant(Row: TRow);
begin Either.First := 9; writeln('variant ', Row[0]); end;

procedure OfAbsolute(Row: TRow);
begin Number := 9; writeln('absolute ', Row[0]); end;

procedure OfCast(Row: TRow);
begin Other := 9; writeln('cast ', Row[0]); end;

procedure OfPointer(Row: TRow);
begin Third := 9; writeln('pointer ', Row[0]); end;

procedure OfElement(Values: array of word);
begin I := 9; writeln('element ', Values[0]); end;

function Sum(Values: array of byte): word;
var I: word;
begin
  Values[0] := 0;
  Result := 0;
  for I := 0 to high(Values) do Result += Values[I];
end;

begin
  Row[0] := 1; Change := @ByVariable; Change(Row, Row[0]);
  Text := 'abc'; PassChar(Text[1]);
  Holder.Row[0] := 1; PassRow(Holder.Row);
  Row[0] := 1; Outer(Row[0]);
  Either.First := 1; OfVariant(Either.Row);
  Number := 1; OfAbsolute(Bytes);
  Other := 1; OfCast(TRow(Other));
  Third := 1; Pointed := pointer(@Third); OfPointer(Pointed^);
  I := 1; OfElement(I);
  for I := 0 to 599 do Long[I] := I mod 7;
  Total := @Sum;
  writeln(Total(Long), ' ', Total(Long));
end.
