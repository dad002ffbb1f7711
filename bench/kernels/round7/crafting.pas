{ A backpack of item stacks and a workbench: picks things up, crafts what the recipes allow, and builds the
  lines of the inventory screen. }
program Crafting;
{$I ../port.inc}
const
  Slots = 14;
  MaxStack = 20;
  NumRecipes = 8;
type
  TItem = (Nothing, Wood, Stone, Fibre, Ore, Plank, Rope, Ingot, Hammer, Knife, Oven, Bow, Sword);
  TStack = record
    Item: TItem;
    Count: integer;
  end;
  TRecipe = record
    Makes: TStack;
    Needs: array[1..2] of TStack;
    Tools: set of TItem;
  end;
const
  Names: array[TItem] of string[7] = ('', 'WOOD', 'STONE', 'FIBRE', 'ORE', 'PLANK', 'ROPE', 'INGOT', 'HAMMER',
    'KNIFE', 'OVEN', 'BOW', 'SWORD');
  Recipes: array[1..NumRecipes] of TRecipe = (
    (Makes: (Item: Sword; Count: 1); Needs: ((Item: Ingot; Count: 3), (Item: Plank; Count: 1)); Tools: [Hammer, Oven]),
    (Makes: (Item: Bow; Count: 1); Needs: ((Item: Plank; Count: 3), (Item: Rope; Count: 2)); Tools: [Knife]),
    (Makes: (Item: Oven; Count: 1); Needs: ((Item: Stone; Count: 8), (Item: Wood; Count: 2)); Tools: [Hammer]),
    (Makes: (Item: Hammer; Count: 1); Needs: ((Item: Stone; Count: 3), (Item: Rope; Count: 1)); Tools: []),
    (Makes: (Item: Knife; Count: 1); Needs: ((Item: Stone; Count: 2), (Item: Wood; Count: 1)); Tools: []),
    (Makes: (Item: Ingot; Count: 2); Needs: ((Item: Ore; Count: 4), (Item: Wood; Count: 1)); Tools: [Oven]),
    (Makes: (Item: Rope; Count: 1); Needs: ((Item: Fibre; Count: 5), (Item: Nothing; Count: 0)); Tools: []),
    (Makes: (Item: Plank; Count: 4); Needs: ((Item: Wood; Count: 5), (Item: Nothing; Count: 0)); Tools: [Knife]));
var
  Pack: array[1..Slots] of TStack;
  Lines: array[1..Slots] of string[12];
  Owned: set of TItem;
  Found: TStack;
  Dropped, Day, I, J: integer;

function Min(A, B: integer): integer;
begin
  if A < B then Min := A else Min := B;
end;

function CountOf(What: TItem): integer;
var
  I, Total: integer;
begin
  Total := 0;
  for I := 1 to Slots do
    if Pack[I].Item = What then Total := Total + Pack[I].Count;
  CountOf := Total;
end;

procedure Give(S: TStack);

  procedure PourInto(Kind: TItem);
  var
    I, N: integer;
  begin
    for I := 1 to Slots do
      if (S.Count > 0) and (Pack[I].Item = Kind) then
      begin
        N := Min(S.Count, MaxStack - Pack[I].Count);
        Pack[I].Item := S.Item;
        Pack[I].Count := Pack[I].Count + N;
        S.Count := S.Count - N;
      end;
  end;

begin
  PourInto(S.Item);
  PourInto(Nothing);
  Dropped := Dropped + S.Count;
  if S.Item >= Hammer then Include(Owned, S.Item);
end;

procedure Take(S: TStack);
var
  I, N: integer;
begin
  for I := Slots downto 1 do
    with Pack[I] do
      if Item = S.Item then
      begin
        N := Min(Count, S.Count);
        Count := Count - N;
        S.Count := S.Count - N;
        if Count = 0 then Item := Nothing;
      end;
end;

function CanMake(const R: TRecipe): boolean;
var
  K: integer;
begin
  CanMake := false;
  if (R.Makes.Item in Owned) or not (R.Tools <= Owned) then exit;
  for K := 1 to 2 do
    if CountOf(R.Needs[K].Item) < R.Needs[K].Count then exit;
  CanMake := true;
end;

procedure CraftAll;
begin
  for I := 1 to NumRecipes do
    if CanMake(Recipes[I]) then
    begin
      for J := 1 to 2 do Take(Recipes[I].Needs[J]);
      Give(Recipes[I].Makes);
    end;
end;

procedure Tidy;
var
  Temp: TStack;
begin
  for I := 1 to Slots - 1 do
    for J := I + 1 to Slots do
      if Pack[J].Item > Pack[I].Item then
      begin
        Temp := Pack[I];
        Pack[I] := Pack[J];
        Pack[J] := Temp;
      end;
end;

procedure BuildLines;
begin
  for I := 1 to Slots do
  begin
    Lines[I] := Names[Pack[I].Item];
    if Pack[I].Count > 1 then
    begin
      while Length(Lines[I]) < 8 do Lines[I] := Lines[I] + '.';
      Lines[I] := Lines[I] + Chr(48 + Pack[I].Count div 10) + Chr(48 + Pack[I].Count mod 10);
    end;
  end;
end;

begin
  for Day := 1 to 45 do
  begin
    Found.Item := TItem(1 + Rand mod 4);
    Found.Count := 2 + Rand mod 8;
    StartCount;
    Give(Found);
    CraftAll;
    Tidy;
    BuildLines;
    StopCount;
    for I := 1 to Slots do
      for J := 1 to Length(Lines[I]) do Mix(Ord(Lines[I][J]));
    MixWord(Dropped);
  end;
  Finish;
end.
