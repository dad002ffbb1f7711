{ Rare forms, each of which Free Pascal takes too. }
program Corners;
type
  TName = array[1..3] of char;
  TShort = string[3];
const
  Names: array[0..1] of TName = ('abc', 'def');
  Words: array[0..1] of TShort = ('ab', 'cde');
  Few = [1, 2];
  Compared: array[0..3] of boolean = ([1] <= Few, [1] >= Few, Few = [2, 1], Few <> [2, 1]);

procedure Show(const Values: array of boolean); overload;
var Value: boolean;
begin
  for Value in Values do write(Value, ' ');
  writeln;
end;

procedure Show(Number: longword); overload;
begin
  case Number - 1 of
    $80000000: writeln('high');
    4: writeln('low');
  else
    writeln('other');
  end;
end;

var
  Text: string[8];
  Name: TName;
begin
  for Text in Names do writeln(Text);
  for Name in Words do writeln(Name[1]);
  Show(Compared);
  Show(Compared[1..2]);
  Show($80000001);
  Show(5);
  Show(0);
  Text := 'bcdefg';
  writeln(TShort(Text));
  case Text of
    'a'..'b': writeln('before');
    'ba'..'c': writeln('within');
  end;
end.
