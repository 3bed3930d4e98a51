"""What every other package is made of: ids, names, time, money, weight, dice and the Change."""
