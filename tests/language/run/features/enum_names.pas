program Cards;
type
  TSuit = (Clubs, Diamonds, Hearts, Spades);
  TCode = (Ok = 0, Busy = 5, Lost = 10);
  TSuits = set of TSuit;
const Red: TSuits = [Diamonds, Hearts];
var S: TSuit; Code: TCode; Word: string[10];
begin
  for S in TSuit do WriteLn(S, ' ', Ord(S), ' ', S in Red);
  for S in [Low(TSuit)..High(TSuit)] - Red do Write(S, ' ');
  Code := Busy;
  WriteLn(Ord(Code), ' ', Code < Lost, ' ', Red >< [Hearts, Spades] = [Diamonds, Spades]);
  Word := 'two';
  case Word of
    'one': WriteLn(1);
    'two', 'deux': WriteLn(2);
  else
    WriteLn('many');
  end;
end.
