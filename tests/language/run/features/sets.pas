program Sets;
type
  TDay = (Mon, Tue, Wed, Thu, Fri, Sat, Sun);
  TDays = set of TDay;
  TChars = set of char;
  TMid = set of 0..20;
  TOdd = set of 10..70;
const
  Weekend: TDays = [Sat, Sun];
  Vowels = ['a', 'e', 'i', 'o', 'u'];
  Letters = ['a'..'z'] - Vowels;
  Scattered = [1, 3, 5, 7, 9, 11, 13, 15];
var
  Days: TDays;
  Seen: TChars;
  Mid: TMid;
  Big: TOdd;
  All: set of byte;
  D: TDay;
  C: char;
  I: smallint;
  B: byte;

function Between(A, B: char): TChars;
begin
  Result := [A..B];
end;

function Count(Members: TChars): byte;
var C: char;
begin
  Result := 0;
  exclude(Members, 'a');
  for C in Members do inc(Result);
end;

begin
  Days := [Mon..Wed] + Weekend - [Tue];
  for D in Days do write(D, ' ');
  writeln(Weekend <= Days, Days >= [Fri], Days = [], Days * Weekend = Weekend, Days >< Weekend <> [Mon, Wed]);
  D := Thu;
  include(Days, D); exclude(Days, Sun);
  for D in TDay do write(ord(D in Days));
  writeln;
  Seen := [];
  for C in 'the quick brown fox' do Seen := Seen + [C];
  for C := 'a' to 'z' do if C in Seen * Letters then write(C);
  writeln(' ', Count(Seen), ' ', Count(Between('a', 'f')), ' ', Count(Vowels), Vowels <= Seen, Seen = Seen + ['q']);
  I := 3;
  Mid := [I..I + 4, 20, I * 5];
  Big := [10..12, I * 20, 70];
  All := Mid;
  All := All + Big + [255];
  for B in All do write(B, ' ');
  writeln;
  for I := -2 to 21 do write(ord(I in Mid), ord(I in Scattered), ord(I in [B - 250, B - 249]));
  I := 259;
  writeln(I in Mid, I in All, I in [3], Mid <= All, All <= Mid);
end.
